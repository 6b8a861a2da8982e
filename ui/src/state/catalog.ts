import { create } from "zustand";
import { answer, api } from "../api/client";
import type { CatalogView, ElementKind } from "../api/types";

/** Undefined for a moment after start: the canvas does not wait for it. */
export const useCatalog = create<CatalogView | undefined>(() => undefined);

export async function loadCatalog() {
  useCatalog.setState(await answer(api.GET("/api/components")), true);
}

export const useComponent = (type: string | undefined) =>
  useCatalog((catalog) => catalog?.components.find((component) => component.name === type));

/** The framework's settings for a kind of element. */
export const useOptions = (kind: ElementKind) =>
  useCatalog((catalog) => catalog?.options.find((each) => each.kind === kind))?.options ?? [];
