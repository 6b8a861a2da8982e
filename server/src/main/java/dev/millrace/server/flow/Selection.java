package dev.millrace.server.flow;

import java.util.List;

/** @param ids of elements. A group stands for all that it holds */
public record Selection(List<String> ids) {}
