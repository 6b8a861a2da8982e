package dev.millrace.parquet;

import static dev.millrace.parquet.Conversions.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ParquetReaderTest {
    private static final String ROWS =
            "[{'name':'first','tags':[1,2],'price':1.50},{'name':'second','tags':[],'price':null}]";

    @Test
    void saysWhyContentIsNotAWholeFile() {
        byte[] file = parquet(ROWS);
        assertThat(cause(read(new byte[0]))).startsWith("the content is not a Parquet file: it is empty.");
        assertThat(cause(read("a,b\n1,2".getBytes(UTF_8))))
                .startsWith("the content is not a Parquet file: it does not start with PAR1.");
        assertThat(cause(read(Arrays.copyOf(file, file.length - 1)))).contains("it was cut short");
        assertThat(cause(read("PARE....PARE".getBytes(UTF_8)))).contains("is encrypted");
        file[file.length - 5] = 0x7f;
        assertThat(cause(read(file))).startsWith("the Parquet file is damaged in its footer: it claims");
    }

    @Test
    void findsAChangedValueByItsChecksum() {
        byte[] file = parquet(ROWS);
        file[new String(file, ISO_8859_1).indexOf("second")] = 'S';
        assertThat(cause(read(file)))
                .isEqualTo(
                        "the Parquet file is damaged in column \"name\" of row group 1: a page does not match its checksum. Get a sound copy of it.");
    }

    @Test
    void anyDamageIsBadData() throws IOException {
        var random = new Random(9);
        int refused = 0;
        for (String version : List.of("PARQUET_1_0", "PARQUET_2_0")) {
            byte[] sound = parquet(ROWS, "Compression Type", "SNAPPY", "Writer Version", version);
            for (int round = 0; round < 1000; round++) {
                byte[] file = sound.clone();
                file[random.nextInt(file.length)] = (byte) random.nextInt();
                try {
                    records(file);
                } catch (BadDataException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(500);
    }

    @Test
    void wrapsElementsInRecordsOnlyOnRequest() {
        byte[] file = parquet("[{'a':[1,2]}]", "Avro Write Old List Structure", "false");
        assertThat(read(file).texts("success")).containsExactly(quoted("[{'a':[1,2]}]"));
        assertThat(read(file, "avro-add-list-element-records", "true").texts("success"))
                .containsExactly(quoted("[{'a':[{'element':1},{'element':2}]}]"));
    }

    @Test
    void aRecordThatLooksLikeAChoiceStaysARecord() throws IOException {
        String rows = "[{'a':{'member0':1,'member1':'x'}}]";
        assertThat(json(parquet(rows))).isEqualTo(rows);
    }

    @Test
    void refusesASchemaThatIsNestedTooDeeply() {
        assertThat(cause(read(parquet("{'a':".repeat(110) + "1" + "}".repeat(110)))))
                .contains("nested more than 100 levels deep");
    }

    @Test
    void aTimeWithoutAZoneKeepsWhatTheClockShowed() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        assertThat(Times.inZone(Instant.parse("2024-07-01T12:00:00Z"), berlin)).isEqualTo("2024-07-01T10:00:00Z");
        assertThatThrownBy(() -> Times.inZone(Instant.parse("2024-03-31T02:30:00Z"), berlin))
                .hasMessageContaining("is 2024-03-31T02:30 with no zone, a time that clocks skip in Europe/Berlin.");
    }
}
