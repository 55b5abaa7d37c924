"""The reward model's speed in batches and one conversation at a time, on the scaffolding dialogues.

    python -m benchmarks.reward_batching                   # random weights in the real model's shape
    python -m benchmarks.reward_batching --model HUB_ID    # real weights
    python -m benchmarks.reward_batching --batches 1       # a sample that a CPU can finish

It needs the reward extra, and for random weights 3 GB of disk and 10 GB of memory.
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tutorbench_pipeline.contrib.mathtutorbench.reward import reward_context
from tutorbench_pipeline.providers.base import Message
from tutorbench_pipeline.providers.reward_classifier import Classifier, Tokens
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.workspace import Workspace

SUITE = Path(__file__).parents[1] / "data_sources" / "suites" / "math_scaffolding"
CALLS_IN_FLIGHT = 512
QWEN_1_5B = {
    "vocab_size": 151_936,
    "hidden_size": 1536,
    "intermediate_size": 8960,
    "num_hidden_layers": 28,
    "num_attention_heads": 12,
    "num_key_value_heads": 2,
}
TEMPLATE = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"


def teacher_conversations(folder: Path) -> list[tuple[Message, ...]]:
    workspace = Workspace(folder)
    shutil.copytree(SUITE, workspace.suites_dir / SUITE.name)
    return [
        (*reward_context(case, None), Message("assistant", case.scorer_view.reference_reply or ""))
        for case in load_suite(workspace, SUITE.name).cases[:CALLS_IN_FLIGHT]
    ]


def save_random_model(folder: Path, conversations: Sequence[Sequence[Message]]) -> str:
    """Its tokenizer is trained on the dialogues, so that their lengths are near the real ones."""
    import torch
    import transformers

    library: Any = transformers
    library.logging.disable_progress_bar()
    texts = [message.content for conversation in conversations for message in conversation]
    tokenizer = library.Qwen2Tokenizer().train_new_from_iterator(
        texts, vocab_size=8000, new_special_tokens=["<|im_start|>", "<|im_end|>"], show_progress=False
    )
    tokenizer.chat_template = TEMPLATE
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = library.Qwen2Config(num_labels=1, **QWEN_1_5B)
    library.AutoModelForSequenceClassification.from_config(config, dtype=torch.bfloat16).save_pretrained(
        folder
    )
    return str(folder)


def timed(
    label: str, classifier: Classifier, batches: Sequence[Sequence[Tokens]]
) -> tuple[float, list[float]]:
    started, started_cpu = time.perf_counter(), time.process_time()
    scores = [score for batch in batches for score in classifier.scores(batch)]
    wall_s, cpu_s = time.perf_counter() - started, time.process_time() - started_cpu
    print(f"{label} {wall_s:.1f} s ({cpu_s:.1f} s of CPU), {len(scores) / wall_s:.2f} a second", flush=True)
    return wall_s, scores


def compare(
    classifier: Classifier, conversations: Sequence[Sequence[Message]], n_batches: int | None
) -> None:
    tokens = [classifier.tokens(conversation) for conversation in conversations]
    batches = [[tokens[index] for index in batch] for batch in classifier.batches(tokens)]
    if n_batches and n_batches < len(batches):
        # Spread from short to long; a single one has the middle length.
        batches = [batches[(2 * at + 1) * len(batches) // (2 * n_batches)] for at in range(n_batches)]
    singles = [[conversation] for batch in batches for conversation in batch]
    n_tokens = sum(len(single[0]) for single in singles)
    print(f"{classifier.version}; {len(singles)} conversations, {n_tokens:,} tokens; batches: {len(batches)}")
    classifier.scores([tokens[0][:32]])  # The first pass pays for set-up.
    alone_s, alone = timed("one at a time:", classifier, singles)
    batched_s, batched = timed("batched:      ", classifier, batches)
    gap = max(abs(first - second) for first, second in zip(alone, batched, strict=True))
    print(f"batching is {alone_s / batched_s:.2f} × as fast; scores differ by at most {gap:.2g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", help="a hub id or a folder")
    parser.add_argument("--batches", type=int, help="how many batches to time; all by default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        conversations = teacher_conversations(Path(name))
        classifier = Classifier(options.model or save_random_model(Path(name) / "model", conversations))
        compare(classifier, conversations, options.batches)


if __name__ == "__main__":
    main()
