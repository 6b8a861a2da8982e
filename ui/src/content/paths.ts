import { answer, api, urlOf } from "../api/client";
import type { ContentViewContentFormat } from "../api/types";

export type Format = ContentViewContentFormat;

// The server says where each content is. All of those routes are alike, so one lends its types to the others.
const routeOf = (path: string) => `/api/${path}` as "/api/samples/{id}/content";

export const viewOf = (path: string, query: { format?: Format; offset?: number }, signal: AbortSignal) =>
  answer(api.GET(routeOf(path), { params: { path: { id: "" }, query }, signal }));

export const downloadOf = (path: string) => urlOf(routeOf(`${path}/download`));
