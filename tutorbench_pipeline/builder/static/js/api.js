// Requests to the builder's own server.

class ApiError extends Error {
  constructor(message, status, problems = []) {
    super(message);
    this.status = status;
    this.problems = problems;
  }
}

async function request(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    throw new ApiError(
      "The builder has stopped. Start `tutorbench builder` again: your work is still here.",
      0,
    );
  }
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const message = answer.message ?? `The builder failed (${response.status}). Its terminal says why.`;
  throw new ApiError(message, response.status, answer.problems);
}

export const getStart = () => request("start");

/** Reads a file, or block XML, as {xml, listing}. */
export const readProgram = (body) => request("program", { method: "POST", body });

export function suiteApi(suite) {
  const base = `suites/${encodeURIComponent(suite)}`;
  const headers = { "content-type": "application/json" };
  const post = (action) => (body) =>
    request(`${base}/${action}`, { method: "POST", headers, body: JSON.stringify(body) });
  return {
    overview: () => request(`${base}/questions`),
    question: (id) => request(`${base}/questions/${encodeURIComponent(id)}`),
    models: () => request(`${base}/models`),
    check: post("check"),
    prompt: post("prompt"),
    test: post("test"),
    save: post("save"),
  };
}
