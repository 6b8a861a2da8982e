package dev.millrace.server.flow;

import java.util.List;

/** @param running the ids of all steps that are meant to run */
public record Running(List<String> running) {}
