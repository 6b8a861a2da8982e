import { queryOptions } from "@tanstack/react-query";
import { answer, api } from "../api/client";

export const clusterQuery = queryOptions({ queryKey: ["cluster"], queryFn: () => answer(api.GET("/api/cluster")) });
