package dev.millrace.expression.path;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a RecordPath that gives values: a path, a literal, a call or a comparison. */
interface Term {
    /** The selected values, where {@code /} is the root and {@code .} is here. Nobody changes the list. */
    List<Place> select(Place root, Place here);

    /** The first selected value, or null. */
    default @Nullable Object first(Place root, Place here) {
        List<Place> places = select(root, here);
        return places.isEmpty() ? null : places.getFirst().value();
    }

    /** Text or a number, as written. */
    record Literal(Object value) implements Term {
        @Override
        public List<Place> select(Place root, Place here) {
            return Place.computed("literal", value);
        }

        @Override
        public Object first(Place root, Place here) {
            return value;
        }
    }

    /** A term whose values are true and false, so that it can be a predicate. */
    interface Check extends Term {
        /** Whether any of its values is the wanted one. */
        boolean gives(boolean wanted, Place root, Place here);
    }
}
