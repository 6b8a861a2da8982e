package dev.millrace.records.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Carries each record through a plan beside its columns, so that a column that is only selected is taken from the
 * record. SQL's types would change it: they have no nanoseconds, and no column of both whole numbers and doubles.
 */
final class Originals {
    /**
     * Where a column's value can be found as it was read.
     *
     * @param carrier the column of the row that holds the record
     * @param mayBeAbsent whether an outer join may give no record
     */
    record Place(int table, int carrier, int field, boolean mayBeAbsent) {
        Place moved(int columns, boolean outer) {
            return new Place(table, carrier + columns, field, mayBeAbsent || outer);
        }
    }

    /** A plan with carriers after its own columns, and for each of those its place, or null if it is computed. */
    record Traced(RelNode plan, List<@Nullable Place> places) {
        int width() {
            return places.size();
        }

        int carriers() {
            return plan.getRowType().getFieldCount() - width();
        }
    }

    private final RelBuilder builder;
    private final List<RelOptTable> tablesWithRecord;

    Originals(RelBuilder builder, List<RelOptTable> tablesWithRecord) {
        this.builder = builder;
        this.tablesWithRecord = tablesWithRecord;
    }

    /** Blanks the columns that will be taken from records and are no sort keys, so that they need not be decoded. */
    Traced traceResult(RelNode plan, Set<Integer> computed, RelCollation order) {
        Traced traced = trace(plan);
        var columns = new ArrayList<>(builder.push(traced.plan()).fields());
        var places = new ArrayList<>(traced.places());
        for (int i = 0; i < places.size(); i++) {
            if (computed.contains(i)) places.set(i, null);
            if (places.get(i) != null && !order.getKeys().contains(i)) columns.set(i, builder.literal(0));
        }
        return new Traced(project(builder.build(), columns), places);
    }

    private Traced trace(RelNode node) {
        return switch (node) {
            case TableScan scan -> scan(scan);
            case Filter filter -> passThrough(filter);
            case Sort sort -> passThrough(sort);
            case Project project -> project(project);
            case Join join when join.getJoinType().projectsRight() -> join(join);
            case Union union when union.all -> union(union);
            default -> untraced(node);
        };
    }

    private Traced scan(TableScan scan) {
        int width = scan.getRowType().getFieldCount();
        int table = scan.getTable().unwrapOrThrow(RecordTable.class).number();
        RelOptTable tableWithRecord = tablesWithRecord.get(table);
        if (tableWithRecord.getRowType().getFieldCount() == width) return untraced(scan);
        return new Traced(
                LogicalTableScan.create(scan.getCluster(), tableWithRecord, List.of()),
                IntStream.range(0, width)
                        .<@Nullable Place>mapToObj(field -> new Place(table, width, field, false))
                        .toList());
    }

    private Traced passThrough(SingleRel node) {
        Traced input = trace(node.getInput());
        return new Traced(node.copy(node.getTraitSet(), List.of(input.plan())), input.places());
    }

    private Traced project(Project project) {
        Traced input = trace(project.getInput());
        var columns = new ArrayList<>(project.getProjects());
        var places = new ArrayList<@Nullable Place>();
        for (RexNode column : columns) {
            Place place =
                    column instanceof RexInputRef reference ? input.places().get(reference.getIndex()) : null;
            places.add(place == null ? null : place.moved(columns.size() - input.width(), false));
        }
        if (places.stream().allMatch(Objects::isNull)) return untraced(project);
        for (int i = 0; i < input.carriers(); i++)
            columns.add(RexInputRef.of(input.width() + i, input.plan().getRowType()));
        return new Traced(project(input.plan(), columns), places);
    }

    private Traced join(Join join) {
        Traced left = trace(join.getLeft());
        Traced right = trace(join.getRight());
        JoinRelType kind = join.getJoinType();
        RexNode condition = RexUtil.shift(join.getCondition(), left.width(), left.carriers());
        RelNode joined = join.copy(join.getTraitSet(), condition, left.plan(), right.plan(), kind, false);
        var columns = new ArrayList<>(builder.push(joined).fields());
        int rightEnd = left.width() + left.carriers() + right.width();
        Collections.rotate(columns.subList(left.width(), rightEnd), right.width());
        var places = new ArrayList<@Nullable Place>();
        for (Place place : left.places()) {
            places.add(place == null ? null : place.moved(right.width(), kind.generatesNullsOnLeft()));
        }
        for (Place place : right.places()) {
            places.add(
                    place == null ? null : place.moved(left.width() + left.carriers(), kind.generatesNullsOnRight()));
        }
        return new Traced(project(builder.build(), columns), places);
    }

    private Traced union(Union union) {
        List<Traced> inputs = union.getInputs().stream().map(this::trace).toList();
        Traced first = inputs.getFirst();
        if (inputs.stream().anyMatch(input -> input.carriers() != first.carriers())) return untraced(union);
        var places = new ArrayList<>(first.places());
        for (Traced input : inputs) {
            for (int i = 0; i < places.size(); i++) {
                if (!Objects.equals(places.get(i), input.places().get(i))) places.set(i, null);
            }
        }
        return new Traced(LogicalUnion.create(inputs.stream().map(Traced::plan).toList(), true), places);
    }

    private static Traced untraced(RelNode node) {
        return new Traced(node, Collections.nCopies(node.getRowType().getFieldCount(), null));
    }

    private static RelNode project(RelNode input, List<RexNode> columns) {
        return LogicalProject.create(input, List.of(), columns, (List<String>) null, Set.of());
    }
}
