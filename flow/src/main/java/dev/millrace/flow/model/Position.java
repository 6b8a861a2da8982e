package dev.millrace.flow.model;

/** A point on the canvas. */
public record Position(double x, double y) {}
