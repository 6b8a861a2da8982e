package dev.millrace.flow.model;

/** A note on the canvas. */
public record Label(Header header, String text, double width, double height) implements Element {}
