package dev.millrace.expression.path;

import static dev.millrace.expression.path.Samples.ORDER;
import static dev.millrace.expression.path.Samples.record;
import static dev.millrace.expression.path.Samples.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordPathUpdateTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            /a/b             => {'a':{'b':1,'c':2}}       => {'a':{'b':'X','c':2}}
            /a/new           => {'a':{'b':1}}             => {'a':{'b':1,'new':'X'}}
            /new/inner       => {'a':1}                   => {'a':1,'new':{'inner':'X'}}
            /a/b             => {'a':null}                => {'a':null}
            /a/b             => {'a':1}                   => {'a':1}
            /a[*][. > 1]     => {'a':[1,2,3]}             => {'a':[1,'X','X']}
            /a[0][1]         => {'a':[[1,2],[3]]}         => {'a':[[1,'X'],[3]]}
            //b              => {'a':[{'b':1}],'b':2}     => {'a':[{'b':'X'}],'b':'X'}
            //*              => {'a':{'b':1}}             => {'a':'X'}
            trim(/a)         => {'a':1}                   => {'a':'X'}
            anchored(/a, /b) => {'a':[{'b':1},{'b':2}]}   => {'a':[{'b':'X'},{'b':'X'}]}
            count(/a)        => {'a':1}                   => {'a':1}
            """)
    void setsWhatItSelects(String path, String before, String after) {
        DataRecord original = record(before);
        assertThat(show(RecordPaths.compile(path).update(original, match -> "X")))
                .isEqualTo(after);
        assertThat(show(original)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/qty", "/home/zip", "/home/new", "/new/inner", "/note/inner", "/name/inner"})
    void plainPathsAgreeWithTheGeneralEvaluator(String path) {
        RecordPath plain = RecordPaths.compile(path);
        RecordPath general = RecordPaths.compile("." + path);
        assertThat(plain.values(ORDER)).isEqualTo(general.values(ORDER));
        assertThat(show(plain.update(ORDER, match -> 1))).isEqualTo(show(general.update(ORDER, match -> 1)));
        assertThat(plain.update(ORDER, match -> RecordPath.UNCHANGED)).isSameAs(ORDER);
        assertThat(general.update(ORDER, match -> RecordPath.UNCHANGED)).isSameAs(ORDER);
    }

    @Test
    void setsMapEntriesByKeyButNotByName() {
        assertThat(show(RecordPaths.compile("/tags['fit', 'cut']")
                        .update(ORDER, match -> "X")
                        .get("tags")))
                .isEqualTo("{'colour':'red','fit':'X','cut':'X'}");
        assertThat(RecordPaths.compile("./tags/fit").update(ORDER, match -> "X"))
                .isSameAs(ORDER);
    }

    @Test
    void widensTheSchemaOnceAndOnlyWhereItMust() {
        RecordPath path = RecordPaths.compile("/home/zip");
        assertThat(path.update(ORDER, match -> "9999").schema()).isSameAs(ORDER.schema());

        Schema wider = path.update(ORDER, match -> 1).schema();
        assertThat(path.update(ORDER, match -> 2).schema()).isSameAs(wider);
        var home = (Schema) wider.fields().get(wider.indexOf("home")).type();
        assertThat(home.fields().get(1).type()).isEqualTo(new Type.OneOf(List.of(Type.Simple.STRING, Type.Simple.INT)));
    }

    @Test
    void rebuildsALongArrayOnce() {
        DataRecord many = new RecordEditor().set(ORDER, "sizes", Collections.nCopies(200_000, 1));
        assertThat(RecordPaths.compile("/sizes[*]").update(many, match -> 2).get("sizes"))
                .isEqualTo(Collections.nCopies(200_000, 2));
    }

    @Test
    void refusesToReplaceTheRecordWithAScalar() {
        assertThatThrownBy(() -> RecordPaths.compile("/").update(ORDER, match -> 1))
                .hasMessageContaining("selects the whole record, which only another record can replace");
    }
}
