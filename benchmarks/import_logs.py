"""Times `import conversations`, publishing included: python benchmarks/import_logs.py [CONVERSATIONS]"""

import json
import sys
import tempfile
from pathlib import Path

from measure import measure


def conversation(number: int) -> dict[str, object]:
    """One to three exchanges, with a short program in the first."""
    code = f"def total(xs):\n    t = {number}\n    for i in range(len(xs) + 1):\n        t += xs[i]"
    messages = [{"role": "system", "content": "You are a tutor."}]
    for turn in range(number % 3 + 1):
        asked = "still stuck" if turn else f"why do i get IndexError\n```python\n{code}\n```"
        messages.append({"role": "user", "content": asked})
        messages.append({"role": "assistant", "content": f"What is i on pass {turn} of list {number}?"})
    tags = {"student_id": f"s{number % 500}", "topic": f"topic {number % 12}"}
    return {"id": f"conv-{number}", "messages": messages, "metadata": tags}


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data_sources").mkdir()
        (folder / "data_sources" / "models.yaml").write_text("judges: [{name: j, model: ollama/judge}]\n")
        (folder / "log.jsonl").write_text("".join(json.dumps(conversation(n)) + "\n" for n in range(count)))
        command = ["import", "conversations", "log.jsonl", "--suite", "logs", "--tutor", "prod"]
        measured = measure([sys.executable, "-m", "tutorbench_pipeline", *command], folder)
        print(f"{count:,} conversations: {measured}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
