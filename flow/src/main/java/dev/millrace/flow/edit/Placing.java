package dev.millrace.flow.edit;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds places on the canvas. */
final class Placing {
    /** About the room that a step takes, with a gap. */
    private static final double COLUMN = 280;

    private static final double ROW = 160;

    /** How far a copy lies from its original. */
    static final double NUDGE = 40;

    private Placing() {}

    /** The top left of those that have a place; null if none has. */
    static @Nullable Position corner(List<Element> elements) {
        return places(elements)
                .reduce((one, other) -> new Position(Math.min(one.x(), other.x()), Math.min(one.y(), other.y())))
                .orElse(null);
    }

    /** Above all else for an input and below for an output, in line with the element that it serves if there is room. */
    static @Nullable Position ofPort(Port.Direction direction, Element served, List<Element> siblings) {
        List<Element> others =
                siblings.stream().filter(each -> !(each instanceof Port)).toList();
        Position corner = corner(others);
        if (corner == null) return null;
        double bottom = places(others).mapToDouble(Position::y).max().orElseThrow();
        Position beside = Objects.requireNonNullElse(served.header().position(), corner);
        Set<Position> taken = places(siblings).collect(Collectors.toSet());
        var place = new Position(beside.x(), direction == Port.Direction.INPUT ? corner.y() - ROW : bottom + ROW);
        while (taken.contains(place)) place = new Position(place.x() + COLUMN, place.y());
        return place;
    }

    static Element shift(Element element, double x, double y) {
        if (element instanceof Connection it) {
            List<Position> bends = it.bends().stream()
                    .map(bend -> new Position(bend.x() + x, bend.y() + y))
                    .toList();
            return new Connection(it.header(), it.from(), it.to(), it.routes(), it.options(), it.prioritizers(), bends);
        }
        Position at = element.header().position();
        return at == null ? element : element.with(element.header().at(new Position(at.x() + x, at.y() + y)));
    }

    private static Stream<Position> places(List<Element> elements) {
        return elements.stream()
                .flatMap(element -> Stream.ofNullable(element.header().position()));
    }
}
