// Calls to the JSON API. A failure is an ApiError whose message can be shown as it is.

class ApiError extends Error {
  /** `mayPass` is whether the same request may succeed later. */
  constructor({ code, message }, mayPass) {
    super(message);
    this.code = code;
    this.mayPass = mayPass;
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

/** Posts a form, and saves the answer as a file. */
export async function download(path, body, name) {
  const file = await (await request(path, { method: "POST", body })).blob();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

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

// A whole class may ask at the same moment, and a short wait for one's turn is no error.
const PATIENCE_SECONDS = 15;

const call = (url, options) => request(url, options).then((response) => response.json().catch(() => ({})));

async function request(url, options, patience = PATIENCE_SECONDS) {
  // A mistyped word is no fault of the page, so it should not reach the console as a failed request.
  const response = await fetch(url, { ...options, headers: { ...options?.headers, Prefer: "errors-in-body" } }).catch(() => {
    throw new ApiError({ code: "offline", message: "lexserver is not answering. Is it still running?" }, true);
  });
  const wait = response.status === 429 && Number(response.headers.get("Retry-After"));
  if (wait && wait <= patience) {
    await new Promise((resolve) => setTimeout(resolve, (wait + Math.random()) * 1000));
    return request(url, options, patience - wait);
  }
  const { ok, status, headers } = response;
  if (ok && !headers.has("Preference-Applied")) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(error ?? { code: "failed", message: `The request failed with status ${status}.` }, status === 429 || status >= 500);
}
