import { create } from "zustand";

/** In a cluster, the one node whose figures and data are shown. Without one, they are those of all together. */
const useChoice = create<{ node?: string }>(() => ({}));

export const useNode = () => useChoice((state) => state.node);

export const chooseNode = (node: string | undefined) => useChoice.setState({ node });
