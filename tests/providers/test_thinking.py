import pytest

from tests.support.model_server import Raw
from tests.support.provider_calls import ask, ask_in_turn, request, settings_for

VERDICT = '{"evidence": "it wrote </think> and <think>"}'
ANALYSIS = "<|channel|>analysis<|message|>"


def cut(text):
    return Raw(200, {"choices": [{"message": {"content": text}, "finish_reason": "length"}]})


@pytest.mark.parametrize(
    ("written", "answer", "thinking"),
    [
        ("<think>Hmm.</think>\n\nTry it.", "Try it.", "Hmm."),
        ("Hmm.\n</think>\n\nTry it.", "Try it.", "Hmm."),
        ("\n<think>Hmm, and", "", "Hmm, and"),
        ("<think></think>", "", ""),
        ("<think>A</think>Try it.\n<think>B</think>Go on.\n<think>C", "Try it.\nGo on.", "A\n\nB\n\nC"),
        ("<Thinking>Hmm.</Thinking> try it.", "try it.", "Hmm."),
        ("[THINK]Hmm.[/THINK]Try it.", "Try it.", "Hmm."),
        ("<think> so it is 4 </think> Try it.", "Try it.", "so it is 4"),
        ("<think>Not `</think>` yet.</think>Try it.", "Try it.", "Not `</think>` yet."),
        ("<think>Hmm.</think>Use <think> and </think>.", "Use <think> and </think>.", "Hmm."),
        (f"{ANALYSIS}Hmm.<|end|><|start|>assistant<|channel|>final<|message|>Go.<|return|>", "Go.", "Hmm."),
        (f"<think>Hmm.</think>{VERDICT}", VERDICT, "Hmm."),
    ],
)
def test_inline_thinking_is_separated(written, answer, thinking, server):
    server.respond = lambda call: written
    reply = ask(settings_for("openai", server))
    assert (reply.text, reply.thinking) == (answer, thinking)


@pytest.mark.parametrize(
    "written",
    [
        "HTML has no <think> tag.",
        "Wrap it in <think>like this</think> and run it.",
        "Split on `</think>`.\nWhat is left?",
        'What does text.split("</think>") return?',
        "Good. </think> marks the end.",
        "Try:\n```\n<think>\nnotes\n</think>\n```\nWhat comes out?",
        "Try:\n\n    <think>\n\nWhat comes out?",
        "The last token is <|im_end|>",
        VERDICT,
        f"```json\n{VERDICT}\n```",
    ],
)
def test_a_reply_that_only_mentions_a_tag_is_whole(written, server):
    server.respond = lambda call: written
    reply = ask(settings_for("openai", server))
    assert (reply.text, reply.thinking) == (written, "")


def test_a_cut_answer_is_kept_and_marked(server):
    server.respond = lambda call: cut("First, look at")
    reply = ask(settings_for("openai", server))
    assert (reply.text, reply.is_truncated) == ("First, look at", True)


def test_a_cut_beyond_the_stop_string_leaves_the_answer_whole(server):
    server.respond = lambda call: cut("42\nQuestion: next")
    reply = ask(settings_for("openai", server), stop=("Question:",))
    assert (reply.text, reply.is_truncated) == ("42", False)


def test_untagged_cut_text_is_thinking_when_thinking_was_asked_for(server):
    server.respond = lambda call: cut("The student seems to")
    reply = ask(settings_for("openai", server), params={"thinking": True})
    assert (reply.text, reply.thinking, reply.is_truncated) == ("", "The student seems to", True)


def test_untagged_cut_text_is_thinking_once_the_model_is_known_to_start_in_it(server):
    server.respond = lambda call: "Hmm.</think>Try it." if call.number == 1 else cut("The student seems to")
    replies = ask_in_turn(settings_for("openai", server), request(), request(), request(model="other"))
    assert [reply.text for reply in replies] == ["Try it.", "", "The student seems to"]


@pytest.mark.parametrize(
    ("api", "dialect", "field", "value"),
    [
        ("openai", "generic", "chat_template_kwargs", {"enable_thinking": False}),
        ("openai", "openai", "reasoning_effort", "none"),
        ("openai", "openrouter", "reasoning", {"enabled": False}),
        ("openai", "deepseek", "thinking", {"type": "disabled"}),
        ("responses", "openai", "reasoning", {"effort": "none"}),
        ("ollama", "generic", "think", False),
        ("anthropic", "generic", "thinking", {"type": "disabled"}),
        ("google", "generic", "generationConfig", {"thinkingConfig": {"thinkingLevel": "MINIMAL"}}),
    ],
)
def test_one_param_switches_thinking_off_everywhere(api, dialect, field, value, server):
    ask(settings_for(api, server, dialect=dialect), params={"thinking": False})
    assert server.calls[0].body[field] == value
