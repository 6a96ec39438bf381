// Requests to the server.

export async function send(method, path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    return await fetch(path, { method, headers, body, signal });
  } catch {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is “stancetree serve” still running?");
  }
}

// Get, or post a body, and wait for a turn if the server is busy. A refusal throws, with its `code`.
export async function call(path, body, signal) {
  for (;;) {
    const response = await send(body ? "POST" : "GET", path, JSON.stringify(body), signal);
    const answer = await response.json().catch(() => {
      throw new Error(`The server’s answer, with status ${response.status}, cannot be read. Try again.`);
    });
    if (response.ok) return answer;
    if (answer.error.code !== "busy") throw Object.assign(new Error(), answer.error);
    await new Promise((resolve) => setTimeout(resolve, 1000 * response.headers.get("Retry-After")));
  }
}
