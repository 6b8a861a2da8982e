package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** JSON records of unusual shapes, with inferred schemas. Each gets a new field, and is filed by its kind. */
record Shapes(String name, int defaultRecords, int recordsPerFile, Function<Dice, Map<String, @Nullable Object>> body)
        implements Workload {
    static final Shapes WIDE = new Shapes("wide", 100_000, 1000, Shapes::wide);
    static final Shapes DEEP = new Shapes("deep", 300_000, 3000, dice -> nested(dice, 12));
    static final Shapes NON_ASCII = new Shapes("non-ascii", 1_000_000, 10_000, Shapes::foreign);

    @Override
    public String flow(Path flows) throws IOException {
        return Files.readString(flows.resolve("shapes.yaml"));
    }

    @Override
    public Sample sample(Dice dice, int number) {
        String kind = dice.oneOf("a", "b", "c", "d");
        var record = Dice.record("id", number, "kind", kind);
        record.putAll(body.apply(dice));
        String input = Workload.json(record);
        record.put("status", "seen");
        return new Sample(input, kind, record);
    }

    private static Map<String, @Nullable Object> wide(Dice dice) {
        var fields = Dice.record();
        for (int i = 0; i < 50; i++) {
            fields.putAll(Dice.record(
                    "name_" + i,
                    dice.word(),
                    "count_" + i,
                    dice.below(10_000),
                    "price_" + i,
                    dice.price(),
                    "flag_" + i,
                    dice.chance(50)));
        }
        return fields;
    }

    private static Map<String, @Nullable Object> nested(Dice dice, int levels) {
        var level = Dice.record("name", dice.word(), "tags", List.of(dice.word(), dice.word()));
        if (levels > 1) {
            Object inner = nested(dice, levels - 1);
            level.put("inner", levels % 3 == 0 ? List.of(inner) : inner);
        }
        return level;
    }

    private static Map<String, @Nullable Object> foreign(Dice dice) {
        return Dice.record(
                "Straße",
                dice.oneOf("Königsallee", "Überseering", "Große Bleichen") + " " + dice.below(200),
                "город",
                dice.oneOf("Санкт-Петербург", "Новосибирск", "Київ"),
                "商品",
                dice.oneOf("無線マウスとキーボード", "電気ケトル", "ノートパソコン用の鞄") + dice.below(1000),
                "note",
                dice.oneOf("شكرا على الطلب 🎉", "Ευχαριστούμε πολύ 📦", "주문해 주셔서 감사합니다"));
    }
}
