// Calls to the JSON API. A failure is an ApiError whose message can be shown as it is.

export class ApiError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** A path with a query string. Empty values are left out, and an array repeats its key. */
export function link(path, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([key, value]) => [value].flat().map((one) => [key, one]));
  const query = new URLSearchParams(pairs.filter(([, value]) => value != null && value !== "")).toString();
  return query ? `${path}?${query}` : path;
}

export const get = (path, parameters) => call(link(path, parameters));

/** `body` is FormData, or anything that JSON can hold. */
export function send(method, path, body = {}, options = {}) {
  if (body instanceof FormData) return call(path, { method, body });
  return call(path, { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" }, ...options });
}

export const post = (path, body, options) => send("POST", path, body, options);

/** Wraps promises so that only the newest settles: a slow old answer never replaces a new one. */
export function newestOnly() {
  let newest;
  return (promise) => {
    newest = promise;
    return new Promise((resolve, reject) =>
      promise.then(
        (answer) => promise === newest && resolve(answer),
        (error) => promise === newest && reject(error),
      ),
    );
  };
}

async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new ApiError({ code: "offline", message: "lexserver is not answering. Is it still running?" });
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw new ApiError(answer.error ?? { code: "failed", message: `The request failed: ${response.statusText}.` });
}
