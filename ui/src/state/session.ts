import { create } from "zustand";
import { answer, api, hasStatus, queries } from "../api/client";
import type { Role, Session, SignIn } from "../api/types";

const RETRY_MILLIS = 2000;
export const ROLES: Role[] = ["VIEWER", "OPERATOR", "EDITOR"];

/** `session` is undefined until the server has been asked, and null for someone who is not signed in. */
export const useSession = create<{ session?: Session | null; isOnline: boolean }>(() => ({ isOnline: true }));

export const includes = (role: Role | undefined, needed: Role) =>
  role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(needed);

export const useRole = () => useSession((state) => state.session?.role);

/** Whether the user has this role, or a higher one. */
export const useCan = (needed: Role) => includes(useRole(), needed);

async function checkSession() {
  try {
    useSession.setState({ session: await answer(api.GET("/api/session")), isOnline: true });
  } catch (failure) {
    useSession.setState(hasStatus(failure, 401) ? { session: null, isOnline: true } : { isOnline: false });
  }
}

export const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));

/** Asks who the user is, until the server answers. */
export async function arrive() {
  for (await checkSession(); !useSession.getState().isOnline; await checkSession()) await pause();
}

export async function signIn(body: SignIn) {
  // What an earlier session fetched may be more than this user may see.
  queries.clear();
  useSession.setState({ session: await answer(api.POST("/api/session", { body })), isOnline: true });
}

export async function signOut() {
  await api.DELETE("/api/session");
  // Leaves nothing of this user's in memory.
  location.reload();
}
