package dev.millrace.records.json;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class JsonTextTest {
    @Test
    void anyCharacterAtAnyPlaceInAWordReadsBack() {
        String[] odd = {"\"", "\\", "?", "\0", "\u001F", " ", "\u007F", "\u0080", "é", "€", "😀", "\uD83D", "\uDE00"};
        for (String character : odd) {
            for (String filler : new String[] {"a", "ÿ"}) {
                for (int before = 0; before < 18; before++) {
                    String text = filler.repeat(before) + character + filler.repeat(17 - before);
                    assertThat(JsonMapper.shared().readValue(JsonText.quoted(text), String.class))
                            .isEqualTo(text);
                }
            }
        }
    }
}
