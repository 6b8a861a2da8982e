/** Generated from docs/openapi.json by `npm run types`. */
export type * from "../../target/openapi";
