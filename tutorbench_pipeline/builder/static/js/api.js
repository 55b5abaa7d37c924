// Requests to the builder's own server.

const STOPPED = 0;
const IMAGE_NEEDED = 410;

class ApiError extends Error {
  constructor(message, status, problems = []) {
    super(message);
    this.status = status;
    this.problems = problems;
  }
}

export const isStopped = (error) => error.status === STOPPED;

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => null);
  if (!response) throw new ApiError("The builder has stopped.", STOPPED);
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const message = answer.message ?? `The builder failed (${response.status}). Its terminal says why.`;
  throw new ApiError(message, response.status, answer.problems);
}

export const getStart = () => request("start");

const upload = (path, body) =>
  request(`${path}?${new URLSearchParams({ name: body.name ?? "" })}`, { method: "POST", body });

/** Reads a file, or block XML, as {xml, listing, playground}. */
export const readProgram = (body) => upload("program", body);

/** Reads a file as {name, text, is_blocks}. */
export const readText = (file) => upload("text", file);

/** By hash. The server has an unsaved image only in memory, so after a restart it needs it again. */
const images = new Map();

export async function addImage(file) {
  // A copy, since a browser can't read a file again once it has changed on disk.
  const bytes = await file.arrayBuffer();
  const { hash } = await upload("images", bytes);
  images.set(hash, bytes);
  return hash;
}

async function send(path, body) {
  const options = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    return await request(path, options);
  } catch (error) {
    if (error.status !== IMAGE_NEEDED) throw error;
    for (const [hash, bytes] of images) if (options.body.includes(hash)) await upload("images", bytes);
    return request(path, options);
  }
}

export function suiteApi(suite) {
  const base = `suites/${encodeURIComponent(suite)}`;
  const actions = ["check", "run", "prove", "prompt", "test", "cancel", "save"];
  return {
    overview: () => request(`${base}/questions`),
    question: (id) => request(`${base}/questions/${encodeURIComponent(id)}`),
    models: () => request(`${base}/models`),
    ...Object.fromEntries(actions.map((action) => [action, (body) => send(`${base}/${action}`, body)])),
  };
}
