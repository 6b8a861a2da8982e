package dev.millrace.server.flow;

import dev.millrace.flow.model.Position;

/** A place on the canvas. */
public record Point(double x, double y) {
    static Point of(Position position) {
        return new Point(position.x(), position.y());
    }

    Position position() {
        return new Position(x, y);
    }
}
