#!/usr/bin/env bash
# Installs what the slow tests need to run a real model: Ollama, llama.cpp and SmolLM2-135M-Instruct.
# They go in $TUTORBENCH_TOOLS (default .tools). Each finished step is skipped on the next run.
# Needs micromamba on PATH, and the `local` extra for the download.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tools=${TUTORBENCH_TOOLS:-$root/.tools}
python=${PYTHON:-$root/.venv/bin/python}
command -v "$python" >/dev/null || python=python3
export HF_HUB_DISABLE_TELEMETRY=1 DO_NOT_TRACK=1

mkdir -p "$tools"
tools=$(cd "$tools" && pwd)

# A step counts as done only once it has ended well, so an interrupted one starts again.
step() {
  local name=$1
  shift
  if [ ! -e "$tools/$name.done" ]; then
    echo "live-tools: $name"
    "$@"
    touch "$tools/$name.done"
  fi
}

install_program() {
  if ! command -v micromamba >/dev/null; then
    echo "live-tools: micromamba is not on PATH. Install it, then run this again." >&2
    exit 1
  fi
  rm -rf "${tools:?}/$1"
  micromamba create -y -q -p "$tools/$1" -c conda-forge "$2"
}

download_model() {
  "$python" - "$tools/smol" <<'PY'
import sys

from huggingface_hub import snapshot_download

snapshot_download(
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    local_dir=sys.argv[1],
    allow_patterns=["*.json", "*.safetensors"],
    ignore_patterns=["*/*"],
)
PY
}

# Ollama converts the weights to GGUF, which llama-server then reads too.
convert_model() (
  cd "$tools"
  port=$("$python" -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
  export OLLAMA_HOST=127.0.0.1:$port OLLAMA_NO_CLOUD=1 OLLAMA_MODELS=$tools/models HOME=$tools
  ollama/bin/ollama serve >ollama.log 2>&1 &
  server=$!
  trap 'kill $server; wait $server || true' EXIT
  for _ in $(seq 120); do
    ollama/bin/ollama list >/dev/null 2>&1 && break
    sleep 1
  done
  printf 'FROM ./smol\nPARAMETER num_thread 1\n' >Modelfile
  ollama/bin/ollama create smol >>ollama.log 2>&1 || { tail ollama.log >&2; exit 1; }
  gguf=$(ollama/bin/ollama show smol --modelfile | sed -n 's/^FROM //p')
  ln -sf "models/blobs/$(basename "$gguf")" smol.gguf
)

# `cpu*` leaves out the CUDA builds, which are gigabytes.
step ollama install_program ollama 'ollama=0.24.0=cpu*'
step llama-cpp install_program llama-cpp 'llama.cpp=9222=cpu*'
step download download_model
step convert convert_model
echo "live-tools: ready in $tools"
