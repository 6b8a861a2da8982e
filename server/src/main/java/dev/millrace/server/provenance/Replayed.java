package dev.millrace.server.provenance;

import java.util.Map;

/** @param flowFiles the new FlowFiles' uuids, by the id of the connection that each was put in */
public record Replayed(Map<String, String> flowFiles) {}
