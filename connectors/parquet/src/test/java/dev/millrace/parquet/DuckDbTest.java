package dev.millrace.parquet;

import static dev.millrace.parquet.Conversions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class DuckDbTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "UNCOMPRESSED,PARQUET_1_0,true",
        "SNAPPY,PARQUET_2_0,false",
        "GZIP,PARQUET_1_0,false",
        "ZSTD,PARQUET_2_0,true",
        "LZ4_RAW,PARQUET_1_0,true"
    })
    void duckDbReadsWhatMillraceWrote(String codec, String version, String oldLists) throws Exception {
        String fields = """
                {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':19,'scale':2}},
                {'name':'wide','type':{'type':'bytes','logicalType':'decimal','precision':38,'scale':18}},
                {'name':'small','type':{'type':'bytes','logicalType':'decimal','precision':4,'scale':3}},
                {'name':'ms','type':{'type':'long','logicalType':'timestamp-millis'}},
                {'name':'us','type':{'type':'long','logicalType':'timestamp-micros'}},
                {'name':'ns','type':{'type':'long','logicalType':'timestamp-nanos'}},
                {'name':'hive','type':{'type':'long','logicalType':'timestamp-micros'}},
                {'name':'day','type':{'type':'int','logicalType':'date'}},
                {'name':'clock','type':{'type':'long','logicalType':'time-micros'}},
                {'name':'note','type':['null','string']},
                {'name':'grid','type':{'type':'array','items':{'type':'array','items':'long'}}},
                {'name':'lines','type':{'type':'array','items':{'type':'record','name':'line','fields':[{'name':'sku','type':'string'},{'name':'n','type':'int'}]}}},
                {'name':'rates','type':{'type':'map','values':['null','double']}}""";
        String row = """
                {'price':12345678901234567.89,'wide':-99999999999999999999.000000000000000001,'small':-1.23,
                 'ms':'1969-12-31T23:59:59.999Z','us':'2024-02-29T12:00:00.123456+05:30','ns':'2024-01-01T00:00:00.123456Z',
                 'hive':'1960-01-01T01:02:03.000004Z','day':'1500-01-01','clock':'23:59:59.999999','note':'Zoë 🙂',
                 'grid':[[1,2],[],[3]],'lines':[{'sku':'a','n':1},{'sku':'b','n':2}],'rates':{'eur':1.5,'usd':null}}""";
        Path file = Files.write(
                folder.resolve("ours.parquet"),
                parquet(
                        row,
                        schema(
                                fields,
                                "Compression Type",
                                codec,
                                "Writer Version",
                                version,
                                "Avro Write Old List Structure",
                                oldLists,
                                "INT96 Fields",
                                "hive")));
        assertThat(run(
                        "select price, wide, small, typeof(wide), epoch_ms(ms), epoch_us(us), epoch_us(ns), hive, day, clock, note, grid, lines, rates from '"
                                + file + "'"))
                .containsExactly(
                        "12345678901234567.89",
                        "-99999999999999999999.000000000000000001",
                        "-1.230",
                        "DECIMAL(38,18)",
                        "-1",
                        "1709188200123456",
                        "1704067200123456",
                        "1960-01-01 01:02:03.000004",
                        "1500-01-01",
                        "23:59:59.999999",
                        "Zoë 🙂",
                        "[[1, 2], [], [3]]",
                        "[{'sku': a, 'n': 1}, {'sku': b, 'n': 2}]",
                        "{eur=1.5, usd=NULL}");
    }

    @ParameterizedTest
    @CsvSource({"uncompressed,V1", "snappy,V2", "gzip,V1", "zstd,V2", "brotli,V1", "lz4_raw,V2"})
    void millraceReadsWhatDuckDbWrote(String codec, String version) throws Exception {
        byte[] file = copy("""
                select -1.5::decimal(4,2) d32, 1234567890123456.78::decimal(18,2) d64, '-12345678901234567890.123456789'::decimal(38,9) d128,
                    255::utinyint u8, 65535::usmallint u16, 4294967295::uinteger u32, 18446744073709551615::ubigint u64, (-128)::tinyint i8,
                    '123e4567-e89b-12d3-a456-426614174000'::uuid id, date '1500-01-01' as day, time '23:59:59.999999' clock,
                    timestamptz '1969-12-31 23:59:59.999999+00' zoned, 'Zoë' note, 'b'::enum('a','b') kind, 0.1::float f, true as yes,
                    [[1,null],[],null] grid, [{'a':1},null] lines, map {1:'x',2:null} as names, {'inner':{'a':null::int}} nest, interval '1 month 2 days 3 seconds' span,
                    timestamp_ms '2024-01-01 12:00:00.123' ms, timestamp '2024-01-01 12:00:00.123456' us, timestamp_ns '2024-01-01 12:00:00.123456789' ns""", ", compression " + codec + ", parquet_version " + version);
        String expected = "[{'d32':-1.50,'d64':1234567890123456.78,'d128':-12345678901234567890.123456789,"
                + "'u8':255,'u16':65535,'u32':4294967295,'u64':18446744073709551615,'i8':-128,"
                + "'id':'123e4567-e89b-12d3-a456-426614174000','day':'1500-01-01','clock':'23:59:59.999999',"
                + "'zoned':'1969-12-31T23:59:59.999999Z','note':'Zoë','kind':'b','f':0.1,'yes':true,"
                + "'grid':[[1,null],[],null],'lines':[{'a':1},null],'names':{'1':'x','2':null},'nest':{'inner':{'a':null}},"
                + "'span':{'months':1,'days':2,'milliseconds':3000},"
                + "'ms':'%s','us':'%s','ns':'%s'}]".formatted(noon("123"), noon("123456"), noon("123456789"));
        assertThat(json(file)).isEqualTo(expected);
        assertThat(json(rewritten(file))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"V1,PARQUET_2_0", "V2,PARQUET_1_0"})
    void manyPagesAndRowGroupsSurviveTheRoundTrip(String theirs, String ours) throws Exception {
        String rows =
                "select i, (i * 1.01)::decimal(12,2) d, 'k' || (i % 7) k, if(i % 3 = 0, null, md5(i::varchar)) s, i / 7 f, range(i % 4) l from range(30000) t(i)";
        byte[] file = copy(rows, ", row_group_size 8192, parquet_version " + theirs);
        Path back = Files.write(
                folder.resolve("back.parquet"),
                rewritten(
                        file,
                        "Writer Version",
                        ours,
                        "Page Size",
                        "4 KB",
                        "Row Group Size",
                        "500 KB",
                        "Dictionary Page Size",
                        "2 KB"));
        assertThat(run("select (select count(*) from '%s'), count(*) from (%s except from '%s')"
                        .formatted(back, rows, back)))
                .containsExactly("30000", "0");
    }

    private static byte[] rewritten(byte[] file, String... properties) {
        var all = new ArrayList<>(List.of(properties));
        all.addAll(List.of("Avro Write Old List Structure", "false"));
        return written(converting(ParquetReader.class, all.toArray(new String[0]))
                .given(file(file))
                .run());
    }

    private static Instant noon(String fraction) {
        return LocalDateTime.parse("2024-01-01T12:00:00." + fraction)
                .atZone(ZoneId.systemDefault())
                .toInstant();
    }

    private byte[] copy(String query, String options) throws Exception {
        Path file = folder.resolve("theirs.parquet");
        try (Connection duck = connect();
                Statement statement = duck.createStatement()) {
            statement.execute("copy (" + query + ") to '" + file + "' (format parquet" + options + ")");
        }
        return Files.readAllBytes(file);
    }

    /** The first row, in DuckDB's own words. */
    private static List<String> run(String query) throws SQLException {
        try (Connection duck = connect();
                Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery("select columns(*)::varchar from (" + query + ")")) {
            assertThat(rows.next()).isTrue();
            var cells = new ArrayList<String>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) cells.add(rows.getString(i));
            return cells;
        }
    }

    private static Connection connect() throws SQLException {
        var options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("threads", "1");
        return DriverManager.getConnection("jdbc:duckdb:", options);
    }
}
