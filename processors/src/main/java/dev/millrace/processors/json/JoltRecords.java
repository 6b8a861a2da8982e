package dev.millrace.processors.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Purity;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import dev.millrace.expression.json.JsonNumber;
import dev.millrace.records.InferredType;
import dev.millrace.records.json.JsonScanner;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes records through Jolt, as trees of maps and lists. */
public final class JoltRecords implements Closeable {
    private final JoltSpecifications specifications;

    public JoltRecords(JoltSettings settings) {
        specifications = new JoltSpecifications(settings);
    }

    public Purity purity() {
        return specifications.purity();
    }

    public void start() throws IOException {
        specifications.start();
    }

    @Override
    public void close() throws IOException {
        specifications.close();
    }

    /** The work on one FlowFile. */
    public final class Job {
        private final JoltChain chain;
        private final InferredType type = new InferredType();
        private long read;
        private long made;

        public Job(FlowFile file) {
            chain = specifications.of(file);
        }

        /** The results for the next records, under a schema that holds all results so far. */
        public List<DataRecord> transform(List<DataRecord> records) {
            var results = new ArrayList<Object>(records.size());
            for (DataRecord record : records) {
                read++;
                try {
                    Object result = treeOf(chain.apply(treeOf(record, 0)), 0);
                    if (result instanceof List<?> several) several.forEach(each -> add(each, results));
                    else add(result, results);
                } catch (BadDataException e) {
                    throw new BadDataException("In record " + read + ": " + e.getMessage(), e);
                }
            }
            Schema schema = type.schema();
            return results.stream()
                    .map(tree -> (DataRecord) requireNonNull(Values.convert(tree, schema)))
                    .toList();
        }

        /** A specification that leaves nothing of any record is taken for a mistake. */
        public void checkGaveRecords() {
            if (read > 0 && made == 0) {
                throw new BadDataException(
                        "The Jolt Specification gives nothing for any record. Check that it fits their fields.");
            }
        }

        private void add(@Nullable Object result, List<Object> results) {
            if (result == null) return;
            if (!(result instanceof Map)) {
                throw new BadDataException("The result is " + Types.describe(Values.typeOf(result))
                        + ", not a record. Have the Jolt Specification give an object, or an array of objects.");
            }
            type.addValue(result);
            results.add(result);
            made++;
        }
    }

    /** A new tree, of values that both Jolt and a record can hold. */
    private static @Nullable Object treeOf(@Nullable Object value, int depth) {
        if (depth >= JsonScanner.MAX_DEPTH) throw JsonTree.tooDeep();
        if (value instanceof List<?> list) return JsonTree.mapped(list, element -> treeOf(element, depth + 1));
        if (value instanceof JsonNumber number) return new BigDecimal(number.toString());
        if (!(value instanceof DataRecord || value instanceof Map)) return value;
        var members = new LinkedHashMap<String, @Nullable Object>();
        if (value instanceof DataRecord record) {
            List<Field> fields = record.schema().fields();
            for (int i = 0; i < fields.size(); i++) members.put(fields.get(i).name(), treeOf(record.get(i), depth + 1));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((name, member) -> members.put(String.valueOf(name), treeOf(member, depth + 1)));
        }
        return members;
    }
}
