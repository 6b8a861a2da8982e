import { QueryClient } from "@tanstack/react-query";
import createClient, { createQuerySerializer, defaultPathSerializer } from "openapi-fetch";
import type { Failure, paths } from "./types";

/** The server's refusal, or with status 0 its silence. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const hasStatus = (failure: unknown, status: number) => failure instanceof ApiError && failure.status === status;

const base = new URL(".", location.href).href.slice(0, -1);

/** The address of a download or a stream. */
export const urlOf = (
  path: keyof paths,
  query: Record<string, string | undefined> = {},
  parts: Record<string, unknown> = {},
) => `${base}${defaultPathSerializer(path, parts)}?${createQuerySerializer()(query)}`;

/** Every call either succeeds or throws an ApiError. */
export const api = createClient<paths>({ baseUrl: base });

api.use({
  async onResponse({ response }) {
    if (response.ok) return;
    // A proxy's error page is not JSON.
    const failure: Failure | undefined = await response.json().catch(() => undefined);
    throw new ApiError(response.status, failure?.message ?? `The server answered with status ${response.status}.`);
  },
  onError: () => new ApiError(0, "The server cannot be reached."),
});

/** The body of a call's answer. */
export async function answer<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

/** The options of a call whose body is a file. The generated types know bytes only as a string. */
export const upload = (file: Blob) => ({
  body: "",
  bodySerializer: () => file,
  headers: { "Content-Type": "application/octet-stream" },
});

export const queries = new QueryClient({
  // The server may well be on this machine, so the browser's idea of being offline does not count.
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});
