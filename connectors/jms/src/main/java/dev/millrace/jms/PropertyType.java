package dev.millrace.jms;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that a message's property can have. */
enum PropertyType {
    BOOLEAN,
    BYTE,
    SHORT,
    INTEGER,
    LONG,
    FLOAT,
    DOUBLE,
    STRING;

    /** Any other name means text. */
    static PropertyType named(@Nullable String name) {
        if (name == null) return STRING;
        return Stream.of(values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(STRING);
    }

    /** @throws IllegalArgumentException if the text is no such value */
    Object parse(String text) {
        String bare = text.strip();
        return switch (this) {
            case BOOLEAN -> {
                if (!bare.matches("(?i)true|false")) throw new IllegalArgumentException("it is neither true nor false");
                yield Boolean.valueOf(bare);
            }
            case BYTE -> Byte.valueOf(bare);
            case SHORT -> Short.valueOf(bare);
            case INTEGER -> Integer.valueOf(bare);
            case LONG -> Long.valueOf(bare);
            case FLOAT -> Float.valueOf(bare);
            case DOUBLE -> Double.valueOf(bare);
            case STRING -> text;
        };
    }
}
