"""A Hugging Face sequence classifier with one label, which scores conversations in batches."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from tutorbench_pipeline.providers.base import Message, ProviderError
from tutorbench_pipeline.providers.failures import quote

Tokens = list[int]

# Tokens in one batch, padding included. A CPU is kept busy by far fewer than a GPU.
_BATCH_TOKENS = {"cuda": 16_384, "mps": 4096, "cpu": 2048}
_FIX = (
    "Set reward.model in models.yaml to the hub id or folder of a one-label classifier with a chat template."
)


class Classifier:
    def __init__(self, source: str) -> None:
        """`source` is a hub id or a folder. Any failure is a ProviderError for the whole model."""
        try:
            self._load(source)
        except Exception as error:  # Loading raises whatever the hub, the disk or the model's code does.
            cause = quote(str(error).strip().partition("\n")[0]).rstrip(".")
            raise ProviderError(f'cannot load "{source}": {cause}. {_FIX}', "model") from None

    def _load(self, source: str) -> None:
        folder = Path(source).expanduser()
        if folder.is_dir() or folder.is_absolute() or source.startswith("."):
            if not (folder / "config.json").is_file():
                raise ValueError("there is no config.json there")
            source = str(folder)
        import torch
        import transformers

        # Their bars and warnings would break into the run's own.
        logging: Any = transformers.logging
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.device = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"
        # Most CPUs, and old GPUs, only emulate bfloat16.
        has_bfloat16 = self.device == "mps" or (
            self.device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        )
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        if not self._tokenizer.chat_template:
            raise ValueError("its tokenizer has no chat template")
        model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            source,
            dtype=torch.bfloat16 if has_bfloat16 else torch.float32,
            trust_remote_code=False,
            output_loading_info=True,
        )
        if missing := sorted(report["missing_keys"]):
            # They would be filled with random numbers, and every score would be noise.
            raise ValueError(f"it has no weights for {missing[0]}")
        if model.config.num_labels != 1:
            raise ValueError(f"it has {model.config.num_labels} labels")
        self._model: Any = model.to(self.device).eval()
        self._model.config.use_cache = False
        self.most_tokens: int | None = getattr(model.config, "max_position_embeddings", None)
        self.version = f"transformers {transformers.__version__}, {self.device}, {model.dtype}"

    def tokens(self, messages: Sequence[Message]) -> Tokens:
        """Through the chat template, with no generation prompt and never cut."""
        chat = [{"role": message.role, "content": message.content} for message in messages]
        tokens: Tokens = self._tokenizer.apply_chat_template(chat, tokenize=True, return_dict=False)
        if self.most_tokens and len(tokens) > self.most_tokens:
            message = f"the conversation has {len(tokens):,} tokens and the model reads {self.most_tokens:,}."
            raise ProviderError(f"{message} Lower the tutor's max_tokens.", "request")
        return tokens

    def batches(self, conversations: Sequence[Tokens]) -> Iterator[list[int]]:
        """Their indexes, in groups of like length, so that little work goes on padding."""
        batch: list[int] = []
        for index in sorted(range(len(conversations)), key=lambda index: len(conversations[index])):
            if batch and (len(batch) + 1) * len(conversations[index]) > _BATCH_TOKENS[self.device]:
                yield batch
                batch = []
            batch.append(index)
        if batch:
            yield batch

    def scores(self, batch: Sequence[Tokens]) -> list[float]:
        """The raw logits. A batch that doesn't fit in the GPU's memory is halved."""
        import torch

        try:
            return self._forward(batch)
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
        # Outside the handler, where the failed pass no longer holds its tensors.
        half = len(batch) // 2
        return self.scores(batch[:half]) + self.scores(batch[half:])

    def _forward(self, batch: Sequence[Tokens]) -> list[float]:
        import torch

        # The model reads its score at the last token that isn't padding. Its own padding token may be
        # unset or be the one that ends a turn, so pad with one that ends none of these conversations.
        endings = {tokens[-1] for tokens in batch}
        padding = next(token for token in count() if token not in endings)
        self._model.config.get_text_config().pad_token_id = padding
        width = max(map(len, batch))
        ids = [tokens + [padding] * (width - len(tokens)) for tokens in batch]
        mask = [[1] * len(tokens) + [0] * (width - len(tokens)) for tokens in batch]
        with torch.inference_mode():
            output = self._model(
                input_ids=torch.tensor(ids, device=self.device),
                attention_mask=torch.tensor(mask, device=self.device),
            )
        logits: list[float] = output.logits[:, 0].float().tolist()
        return logits
