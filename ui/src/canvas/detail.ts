import { useReactFlowStoreApi } from "@xyflow/react";
import { useLayoutEffect } from "react";
import { create } from "zustand";
import { type Box, contains, grow, overlap } from "./geometry";

/** Below this zoom no figure can be read. */
export const LEGIBLE_ZOOM = 0.45;
const MARGIN = 400;

/**
 * The part of the canvas that is drawn in detail, with live figures. It reaches beyond the screen and moves in
 * jumps, so that in most frames of panning the page does not change at all.
 */
const useDetail = create<{ area?: Box }>(() => ({}));

export const useIsDetailed = (box: Box) => useDetail(({ area }) => !!area && overlap(area, box));

export const useIsLegible = () => useDetail(({ area }) => !!area);

/** Keeps the detailed part around what is on screen. */
export function useDetailFollowingView() {
  const { viewportStore } = useReactFlowStoreApi();
  useLayoutEffect(() => {
    function follow() {
      const { transform, width, height } = viewportStore.getState();
      const [x, y, zoom] = transform;
      const visible = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
      const { area } = useDetail.getState();
      if (zoom < LEGIBLE_ZOOM) area && useDetail.setState({ area: undefined });
      else if (!area || !contains(area, visible)) useDetail.setState({ area: grow(visible, MARGIN) });
    }
    follow();
    return viewportStore.subscribe(follow);
  }, [viewportStore]);
}
