package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded JSON texts, with few enough keys that objects share fields, and damage to do to them. */
final class RandomJson {
    private static final List<String> KEYS = List.of("a", "b", "c", "a_longer_key", "é", "\\u0062");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-0",
            "7",
            "-2147483649",
            "1780000000000000001",
            "9223372036854775808",
            "2.5",
            "4.0",
            "1.230",
            "-0.0",
            "1e3",
            "1.5E-7",
            "12345678901234567.89",
            "\"\"",
            "\"12\"",
            "\"01/31/2024\"",
            "\"some text that is longer than a word\"",
            "\"Zoë 日本 😀\"",
            "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9\\ud83d\\ude00\"");
    private static final byte[] HARMFUL = "{}[]\",:\\ \n0-+.eEtnu/".getBytes(UTF_8);

    private final Random random;
    private final boolean spaced;

    RandomJson(Random random) {
        this.random = random;
        this.spaced = random.nextInt(3) == 0;
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String object(int depth) {
        return join("{", "}", () -> '"' + any(KEYS) + '"' + space() + ":" + space() + value(depth - 1));
    }

    String value(int depth) {
        int kind = depth <= 0 ? 2 : random.nextInt(6);
        return kind == 0 ? object(depth) : kind == 1 ? join("[", "]", () -> value(depth - 1)) : any(SCALARS);
    }

    /** The text with one byte replaced or removed, or with its end cut off. */
    byte[] damage(byte[] text) {
        int at = random.nextInt(text.length);
        byte[] damaged = text.clone();
        switch (random.nextInt(4)) {
            case 0 -> damaged[at] = HARMFUL[random.nextInt(HARMFUL.length)];
            case 1 -> damaged[at] = (byte) random.nextInt();
            case 2 -> damaged = Arrays.copyOf(text, at);
            default -> {
                damaged = Arrays.copyOf(text, text.length - 1);
                System.arraycopy(text, at + 1, damaged, at, damaged.length - at);
            }
        }
        return damaged;
    }

    private String join(String opening, String closing, Supplier<String> part) {
        return Stream.generate(part)
                .limit(random.nextInt(5))
                .collect(Collectors.joining("," + space(), opening + space(), space() + closing));
    }

    private String space() {
        return spaced ? any(List.of("", " ", "\r\n\t")) : "";
    }
}
