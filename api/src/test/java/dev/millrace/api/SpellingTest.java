package dev.millrace.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
    private static final List<String> KNOWN = List.of("Batch Size", "Batch Sizes Ahead", "toUpper", "toLower", "in");

    @ParameterizedTest
    @CsvSource({"batch-size,Batch Size", "Bacth Szie,Batch Size", "toUper,toUpper", "tolower,toLower", "IN,in"})
    void findsTheNameThatWasMeant(String typed, String meant) {
        assertThat(Spelling.nearest(typed, KNOWN)).contains(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "on", "Buffer Count", "toNumeral"})
    void suggestsNothingThatIsFarOff(String typed) {
        assertThat(Spelling.nearest(typed, KNOWN)).isEmpty();
    }
}
