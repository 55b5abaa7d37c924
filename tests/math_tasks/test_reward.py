"""The reward path, on a small Qwen2 classifier with random weights. Its scores mean nothing."""

import asyncio
import random
import shutil

import pytest

from tests.math_tasks.samples import BRICKS, add_sample_suites, hide_reward_extra
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import Message, ProviderError, Request
from tutorbench_pipeline.providers.registry import open_model
from tutorbench_pipeline.providers.reward_classifier import Classifier

pytestmark = pytest.mark.slow

# It ends on the token that also pads, which is where batching can go wrong unseen.
TEMPLATE = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>{% endfor %}"


@pytest.fixture(scope="module")
def transformers():
    torch = pytest.importorskip("torch", reason="the reward extra is not installed")
    # On a busy machine, threads that wait for each other make a tiny model many times slower.
    torch.set_num_threads(1)
    return pytest.importorskip("transformers", reason="the reward extra is not installed")


def build(transformers, folder, kind="Qwen2ForSequenceClassification", **changes):
    from tokenizers.pre_tokenizers import ByteLevel

    vocab = {
        token: at for at, token in enumerate(["<|im_end|>", "<|im_start|>", *sorted(ByteLevel.alphabet())])
    }
    ends = dict.fromkeys(("eos_token", "pad_token", "unk_token"), "<|im_end|>")
    tokenizer = transformers.Qwen2Tokenizer(vocab=vocab, merges=[], **ends)
    tokenizer.chat_template = TEMPLATE
    tokenizer.save_pretrained(folder)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    shape |= {"num_key_value_heads": 2, "max_position_embeddings": 1024, "initializer_range": 0.3}
    transformers.set_seed(0)
    config = transformers.Qwen2Config(vocab_size=len(tokenizer), **shape, **{"num_labels": 1} | changes)
    getattr(transformers, kind)(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def folder(transformers, tmp_path_factory):
    return build(transformers, tmp_path_factory.mktemp("classifier"))


@pytest.fixture(autouse=True)
def on_cpu(transformers, monkeypatch):
    """The tolerances here are float32's."""
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr("torch.mps.is_available", lambda: False)


@pytest.fixture(scope="module")
def alone(transformers, folder):
    """Scores one conversation with transformers and none of our code."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)

    def score(*turns):
        chat = [{"role": role, "content": content} for role, content in turns]
        return model(**tokenizer.apply_chat_template(chat, return_tensors="pt")).logits.item()

    return score


def ask_together(source, texts):
    async def ask():
        model = open_model("reward", ProviderSettings(api="reward"))
        requests = [Request(source, (Message("assistant", text),)) for text in texts]
        try:
            return await asyncio.gather(*map(model.reply, requests), return_exceptions=True)
        finally:
            await model.close()

    return asyncio.run(ask())


def spy_on_batches(monkeypatch, most=None):
    import torch

    batches, forward = [], Classifier._forward

    def spy(self, batch):
        if most and len(batch) > most:
            raise torch.OutOfMemoryError
        batches.append([len(tokens) for tokens in batch])
        return forward(self, batch)

    monkeypatch.setattr(Classifier, "_forward", spy)
    return batches


@pytest.mark.parametrize("most_that_fit", [None, 3])
def test_batched_scores_match_one_at_a_time_scores(folder, alone, monkeypatch, most_that_fit):
    batches, chance = spy_on_batches(monkeypatch, most_that_fit), random.Random(0)
    texts = ["".join(chance.choices("abc 123?", k=chance.randint(1, 300))) for _ in range(60)]
    scores = [float(reply.text) for reply in ask_together(folder, texts)]
    assert scores == pytest.approx([alone(("assistant", text)) for text in texts], abs=1e-4)
    assert len({round(score, 2) for score in scores}) > 30
    assert len(batches) < (40 if most_that_fit else 12)
    assert sum(len(batch) * max(batch) for batch in batches) < 1.3 * sum(map(sum, batches))


def test_a_conversation_that_is_too_long_fails_alone_and_is_never_cut(folder):
    short, long = ask_together(folder, ["Why?", "x" * 2000])
    assert short.text and long.kind == "request" and "1,024" in str(long)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("absent", "no config.json"),
        ("two labels", "2 labels"),
        ("no head", "no weights for score.weight"),
        ("no template", "no chat template"),
        ("cut weights", "cannot load"),
    ],
)
def test_a_model_that_cannot_score_is_one_clear_error(transformers, folder, tmp_path, fault, message):
    broken = tmp_path / "model"
    if fault == "two labels":
        build(transformers, broken, num_labels=2)
    elif fault == "no head":
        build(transformers, broken, "Qwen2ForCausalLM")
    elif fault != "absent":
        shutil.copytree(folder, broken)
        (broken / ("chat_template.jinja" if fault == "no template" else "model.safetensors")).write_text("")
    errors = ask_together(str(broken), ["a", "b"])
    assert all(isinstance(error, ProviderError) and error.kind == "model" for error in errors)
    assert message in str(errors[0]) and "reward.model" in str(errors[0]) and str(errors[0]) == str(errors[1])


def test_pending_scores_are_filled_in_later_and_each_teacher_reply_is_scored_once(
    bench, server, folder, alone, monkeypatch
):
    add_sample_suites(bench, "math_scaffolding", "math_pedagogy_following")
    server.respond = lambda call: "HUMAN Why did you add?" if call.model == "echo" else f"Try {call.number}?"
    bench.write("reward.txt", "Rate the teaching.\n")
    tutors = [{"name": name, "model": f"lab/{name}"} for name in ("a", "echo")]
    bench.configure(server, tutors=tutors, trials=2, reward={"model": folder, "system_prompt": "reward.txt"})
    with monkeypatch.context() as patch:
        hide_reward_extra(patch)
        bench.cli("run")
    server.reset()
    batches, plan = spy_on_batches(monkeypatch), bench.plan()
    bench.cli("run")

    # Eight replies of tutor a, two of the teacher, two of the floor, and the echo in the second dialogue.
    assert sum(map(len, batches)) == 13 == plan["reward_calls"] and not server.calls
    context = [
        ("system", "Rate the teaching."),
        ("user", f"Problem: {BRICKS}\nReference Solution: SECRET 40 x 30 = 1200"),
        ("assistant", "Tell me how."),
        ("user", "I added, and got 70."),
    ]
    teacher = alone(*context, ("assistant", "HUMAN Why did you add?"))
    rows = bench.values(
        "SELECT text, points, explanation FROM scores JOIN responses USING (suite, tutor, trial, case_id) "
        "WHERE case_id = 'row1'"
    )
    assert len(rows) == 10
    for text, points, explanation in rows:
        assert points == (alone(*context, ("assistant", text)) > teacher)
        assert float(explanation.rstrip(".").split()[-1]) == pytest.approx(teacher, rel=1e-3)
    assert bench.values("SELECT DISTINCT metric, n_pending FROM leaderboard") == [("win_rate", 0)]
    bench.cli("run")
    assert sum(map(len, batches)) == 13


def test_a_load_failure_is_said_once_and_scores_nothing(bench, server, tmp_path):
    add_sample_suites(bench, "math_scaffolding")
    bench.configure(server, reward={"model": str(tmp_path / "absent")})
    assert bench.cli("run", expect=1).count("cannot load") == 1
    assert bench.values("SELECT DISTINCT status, points FROM scores") == [("judge_failed", None)]
