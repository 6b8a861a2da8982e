package dev.millrace.expression.path;

import static dev.millrace.expression.path.Samples.ORDER;
import static dev.millrace.expression.path.Samples.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordPathTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            /home/city                          => ['Oslo']
            /'unit price'                       => [7]
            / home / "zip"                      => ['0150']
            /missing/deeper                     => [null]
            /name/deeper                        => [null]
            /work/*                             => ['Bodø']
            /home/./city/../zip                 => ['0150']
            ./qty                               => [3]
            /..                                 => []
            //city                              => ['Oslo','Bodø']
            //sku                               => ['a','b']
            //sku[../n > 1]/../../qty           => [3]
            //fit                               => ['slim']
            /home//*                            => ['Oslo','0150']
            /sizes[0]                           => [4]
            /sizes[-1]                          => [6]
            /sizes[3]                           => []
            /sizes[-4]                          => []
            /sizes[2, 0]                        => [6,4]
            /sizes[1..99999999999]              => [5,6]
            /sizes[-3..-2]                      => [4,5]
            /items[*]/sku                       => ['a','b',null]
            /note[0..1]                         => []
            /tags['fit', 'cut']                 => ['slim',null]
            /tags[*]                            => ['red','slim']
            /tags/fit                           => [null]
            """)
    void walks(String path, String expected) {
        assertThat(select(path)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            /items[*][./n >= 5]/n               => [20,5]
            /items[*][./n > 1][./n < 20]/n      => [5]
            /items[*]/n[../sku = 'b']           => [20]
            /items[*][./sku != 'a']/n           => [20]
            /items[*][not(./sku = 'a')]/n       => [20,5]
            /items[*][./n < /qty]/n             => [1]
            /sizes[*][5 <= .]                   => [5,6]
            /qty[/sizes[*] = 6]                 => [3]
            /qty!=4                             => [true]
            /qty = '3'                          => [true]
            /qty != 'x'                         => [false]
            /qty = /note                        => []
            /gift = 'true'                      => [false]
            /home/zip > 149                     => [true]
            /name > 'A'                         => [false]
            /rate > 1                           => [true]
            /rate = 1.5                         => [true]
            /id = /previous                     => [false]
            /id < /previous                     => [true]
            /id = 1780000000000000001           => [true]
            /id > '1780000000000000000.5'       => [true]
            /total = '12345678901234567.8'      => [true]
            /total < '12345678901234567.81'     => [true]
            /at > 1709249400249                 => [true]
            contains(/name, 'ë N')              => [true]
            startsWith(/items[*]/sku, 'a')      => [true,false,false]
            endsWith(/id, 1)                    => [true]
            containsRegex(/name, '\\sN')        => [true]
            matchesRegex(/name, 'Zo')           => [false]
            matchesRegex(/name, /name)          => [true]
            isEmpty(/blank)                     => [false]
            isBlank(/blank)                     => [true]
            not(isEmpty(/note))                 => [false]
            count(/note[isEmpty(.)])            => [1]
            count(/qty[isEmpty(.)])             => [0]
            """)
    void filters(String path, String expected) {
        assertThat(select(path)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            substring(/name, 1, -2)                     => ['oë N']
            substring(/name, /qty, 99)                  => [' Ng']
            substring(/name, -50, -1)                   => ['']
            substring(/note, 0, 1)                      => []
            substringAfter('a.b.c', '.')                => ['b.c']
            substringAfterLast('a.b.c', '.')            => ['c']
            substringBefore('a.b.c', '.')               => ['a']
            substringBeforeLast('a.b.c', '.')           => ['a.b']
            substringBefore(/qty, 'x')                  => [3]
            replace(/name, 'Ng', /home/city)            => ['Zoë Oslo']
            replaceRegex(/name, '(\\S+) (.*)', '$2 $1') => ['Ng Zoë']
            replaceNull(/items[*]/sku, 'none')          => ['a','b','none']
            toUpperCase(//city)                         => ['OSLO','BODØ']
            toLowerCase(/note)                          => ['']
            trim(' a\\t')                               => ['a']
            padLeft(/qty, 4, 'xy')                      => ['xyx3']
            padRight(/qty, 3)                           => ['3__']
            padRight(/note, 3)                          => [null]
            concat(/sizes[*], '-', /note, /at)          => ['456-null1709249400250']
            join('+', /sizes, /qty)                     => ['4+5+6+3']
            coalesce(/note, /sizes[9], /qty)            => [3]
            count(/items[*])                            => [3]
            fieldName(//city/..)                        => ['home','work']
            anchored(/items, concat(/n, '!'))           => ['1!','20!','5!']
            arrayOf(/qty, /sizes[0..1])                 => [[3,4,5]]
            mapOf('q', /qty, /home/city, /note)         => [{'q':'3','Oslo':null}]
            recordOf('q', /qty, 'h', /work)             => [{'q':3,'h':{'city':'Bodø','zip':null}}]
            escapeJson(/total)                          => ['12345678901234567.80']
            unescapeJson(escapeJson(/items[0]))         => [{'sku':'a','n':1}]
            unescapeJson('[1.230, 1e2, "x"]')           => [[1.230,100,'x']]
            base64Encode(/name)                         => ['Wm/DqyBOZw==']
            base64Decode('Wm/DqyBOZw==')                => ['Zoë Ng']
            toString(toBytes(/name, 'UTF-16'), 'UTF-16') => ['Zoë Ng']
            hash('abc', 'MD5')                          => ['900150983cd24fb0d6963f7d28e17f72']
            uuid5('python.org', '6ba7b810-9dad-11d1-80b4-00c04fd430c8') => ['886313e1-3b8a-5372-9b90-0c9aee199e5d']
            format(/at, 'yyyy-MM-dd HH:mm Z', 'GMT+8:00') => ['2024-03-01 07:30 +0800']
            format(0, 'HH:mm', '+05:30')                => ['05:30']
            format(/name, 'yyyy')                       => ['Zoë Ng']
            toDate('2024-01-02', 'yyyy-MM-dd', 'PST')   => ['2024-01-02T08:00:00Z']
            toDate('2024-01-02 12+05:30', 'yyyy-MM-dd HHXXX', 'UTC') => ['2024-01-02T06:30:00Z']
            toDate('2023-02-30', 'yyyy-MM-dd')          => ['2023-02-30']
            toNumber(/home/zip)                         => [150]
            toNumber(/at)                               => [1709249400250]
            add(/qty, '2.0')                            => [5.0]
            add(/total, '0.01')                         => [12345678901234567.81]
            add(/qty, /note)                            => []
            subtract(/previous, /id)                    => [1]
            multiply(/id, 10)                           => [17800000000000000010]
            divide(/qty, 2)                             => [1]
            divide(/qty, /rate)                         => [2.0]
            """)
    void calls(String path, String expected) {
        assertThat(select(path)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            add(/name, 1)                  => add was given "Zoë Ng", which is not a number.
            divide(/qty, 0)                => divide was asked to divide 3 by zero
            base64Decode(/name)            => base64Decode was given "Zoë Ng", which is not Base64.
            base64Decode('/w==')           => base64Decode met bytes that are not UTF-8 text
            toBytes(/name, 'US-ASCII')     => toBytes was given "Zoë Ng", which is not text that US-ASCII can hold.
            unescapeJson('{} x')           => unescapeJson was given "{} x", which is not JSON
            replaceRegex(/name, 'o', '$3') => the replacement "$3" cannot be used
            hash(/name, /home/city)        => "Oslo" is not one of the algorithms
            padLeft(/name, 2000000000)     => padLeft was given "2000000000", which is not a length of at most 16777216.
            matchesRegex(padLeft('', 1000000), '(_|a)*') => the text is too long for the pattern "(_|a)*"
            """)
    void refusesValuesThatAFunctionCannotTake(String path, String message) {
        RecordPath compiled = RecordPaths.compile(path);
        assertThatThrownBy(() -> compiled.first(ORDER))
                .isInstanceOf(BadDataException.class)
                .hasMessageStartingWith("in the RecordPath " + path + ", " + message);
    }

    @Test
    void findsAFieldWhereverEachSchemaHasIt() {
        RecordPath path = RecordPaths.compile("/b");
        var aliased = new Schema(List.of(new Field("a", Type.Simple.INT, true, null, List.of("b"))));
        for (int i = 0; i < 100; i++) {
            assertThat(path.first(Samples.record("{'a': 1, 'b': 2}"))).isEqualTo(2);
            assertThat(path.first(Samples.record("{'b': 3}"))).isEqualTo(3);
            assertThat(path.first(DataRecord.of(aliased, 4))).isEqualTo(4);
        }
    }

    @Test
    void describesWhatItSelects() {
        assertThat(RecordPaths.compile("/home/zip").select(ORDER))
                .containsExactly(new RecordPath.Match(Field.optional("zip", Type.Simple.STRING), "0150"));
        assertThat(RecordPaths.compile("count(/sizes[*])").select(ORDER))
                .containsExactly(new RecordPath.Match(Field.optional("count", Type.Simple.LONG), 3L));
    }
}
