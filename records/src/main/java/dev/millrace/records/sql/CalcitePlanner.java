package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.config.Lex;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.CalciteSqlValidator;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Plans a query with Calcite, as its JDBC driver does for NiFi: names match in any letter case and are quoted with
 * double quotes. The query sees its tables, the standard functions and RPATH, and nothing else.
 */
final class CalcitePlanner {
    static final SqlParser.Config PARSER = SqlParser.config().withLex(Lex.MYSQL_ANSI);

    private static final String TABLE_WITH_RECORD = "ORIGINALS";
    private static final CalciteConnectionConfig CONNECTION =
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.LEX, Lex.MYSQL_ANSI.name());

    private final List<Schema> schemas;
    private final CalciteSchema tables = CalciteSchema.createRootSchema(false, false);
    private final CalciteTypes types = new CalciteTypes();
    private final CalciteCatalogReader catalog = new CalciteCatalogReader(tables, List.of(), types, CONNECTION);
    private final SqlValidator validator = new CalciteSqlValidator(
            SqlOperatorTables.chain(SqlStdOperatorTable.instance(), catalog),
            catalog,
            types,
            SqlValidator.Config.DEFAULT.withIdentifierExpansion(true));
    private final VolcanoPlanner planner = new VolcanoPlanner(null, Contexts.of(CONNECTION));

    private CalcitePlanner(List<String> names, List<Schema> schemas) {
        this.schemas = schemas;
        for (int i = 0; i < names.size(); i++) tables.add(names.get(i), new RecordTable(i, schemas.get(i), false));
        PathFunctions.METHODS.forEach((name, method) ->
                tables.plus().add(name, requireNonNull(ScalarFunctionImpl.create(PathFunctions.class, method))));
        planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
        planner.addRelTraitDef(RelCollationTraitDef.INSTANCE);
        RelOptUtil.registerDefaultRules(planner, false, false);
    }

    static void check(String sql) {
        parse(sql);
    }

    static CalciteQuery plan(String sql, List<String> names, List<Schema> schemas) {
        SqlNode query = parse(sql);
        try {
            return new CalcitePlanner(names, schemas).plan(query);
        } catch (CalciteContextException e) {
            throw CalciteErrors.invalid(sql, e, names, schemas);
        } catch (BadDataException e) {
            throw e;
        } catch (StackOverflowError e) {
            throw CalciteErrors.tooDeep(sql);
        } catch (RuntimeException | AssertionError | ExceptionInInitializerError e) {
            throw CalciteErrors.unplanned(e);
        }
    }

    private static SqlNode parse(String sql) {
        if (sql.isBlank()) throw new SyntaxException("the SQL is empty", sql, 0, 1, "Write a SELECT from FLOWFILE.");
        SqlNode statement;
        try {
            statement = SqlParser.create(sql, PARSER).parseStmt();
        } catch (SqlParseException e) {
            throw CalciteErrors.unparsed(sql, e);
        }
        if (!statement.isA(SqlKind.QUERY)) {
            throw CalciteErrors.at(sql, SqlParserPos.ZERO, "the SQL is not a query", "Write a SELECT from FLOWFILE.");
        }
        return statement;
    }

    private CalciteQuery plan(SqlNode query) {
        SqlNode valid = validator.validate(query);
        RelRoot root = convert(valid);
        Program subqueriesToJoins =
                Programs.sequence(Programs.subQuery(DefaultRelMetadataProvider.INSTANCE), Programs.decorrelate());
        RelNode logical = run(subqueriesToJoins, root.rel, root.collation);
        // Added only now that the query's names are resolved, so that it cannot name these tables.
        var withRecord = new ArrayList<RelOptTable>();
        for (int i = 0; i < schemas.size(); i++) {
            tables.add(TABLE_WITH_RECORD + i, new RecordTable(i, schemas.get(i), true));
            withRecord.add(requireNonNull(catalog.getTable(List.of(TABLE_WITH_RECORD + i))));
        }
        var originals = new Originals(RelFactories.LOGICAL_BUILDER.create(logical.getCluster(), catalog), withRecord);
        Originals.Traced traced = originals.traceResult(logical, computed(valid), root.collation);
        RelNode physical = run(Programs.standard(), traced.plan(), root.collation);

        var columns = new ArrayList<CalciteQuery.Column>();
        root.fields.forEach((index, name) -> {
            RelDataType type =
                    root.validatedRowType.getFieldList().get(columns.size()).getType();
            columns.add(new CalciteQuery.Column(
                    name, index, CalciteTypes.fromCalcite(type), traced.places().get(index)));
        });
        var constants = new HashMap<String, Object>();
        Bindable<?> code = EnumerableInterpretable.toBindable(
                constants, null, (EnumerableRel) guarded(physical), EnumerableRel.Prefer.ARRAY);
        int[] read = columnsRead(physical).toArray();

        SchemaPlus visible = tables.plus();
        JavaTypeFactory factory = types;
        return new CalciteQuery(
                schemas,
                columns,
                physical.getRowType().getFieldCount(),
                (inputs, now, account) ->
                        code.bind(new Execution(visible, factory, read, constants, inputs, now, account)));
    }

    /** The result's columns that are more than a name. Calcite drops a cast that does nothing, but it sets the type. */
    private static Set<Integer> computed(SqlNode valid) {
        if (valid instanceof SqlWith with) return computed(with.body);
        if (!(valid instanceof SqlSelect select)) return Set.of();
        List<SqlNode> items = select.getSelectList();
        return IntStream.range(0, items.size())
                .filter(i -> !(SqlUtil.stripAs(items.get(i)) instanceof SqlIdentifier))
                .boxed()
                .collect(Collectors.toSet());
    }

    private RelRoot convert(SqlNode valid) {
        var converter = new SqlToRelConverter(
                null,
                validator,
                catalog,
                RelOptCluster.create(planner, new RexBuilder(types)),
                StandardConvertletTable.INSTANCE,
                // A long IN list stays an expression, which streams; as a join it would not.
                SqlToRelConverter.config().withTrimUnusedFields(true).withInSubQueryThreshold(Integer.MAX_VALUE));
        if (validator.getParameterRowType(valid).getFieldCount() > 0) {
            throw new BadDataException(
                    "it has a ? parameter, which nothing fills. Use an expression such as '${name}'.");
        }
        RelRoot root = converter.convertQuery(valid, false, true);
        return root.withRel(converter.decorrelate(valid, root.rel));
    }

    private RelNode run(Program program, RelNode plan, RelCollation order) {
        RelTraitSet wanted = plan.getTraitSet()
                .replace(EnumerableConvention.INSTANCE)
                .replace(order)
                .simplify();
        return program.run(planner, plan, wanted, List.of(), List.of());
    }

    private static RelNode guarded(RelNode node) {
        if (node instanceof RepeatUnion) {
            throw new BadDataException(
                    "WITH RECURSIVE is not supported, since nothing bounds it. Use a join for each level.");
        }
        List<RelNode> inputs =
                node.getInputs().stream().map(CalcitePlanner::guarded).toList();
        return inputs.isEmpty() ? node : Meter.guard(ExactArithmetic.apply(node.copy(node.getTraitSet(), inputs)));
    }

    private static ImmutableBitSet columnsRead(RelNode node) {
        if (node instanceof Calc calc && calc.getInput() instanceof TableScan) {
            RexProgram program = calc.getProgram();
            RexLocalRef condition = program.getCondition();
            return RelOptUtil.InputFinder.bits(
                    program.expandList(program.getProjectList()),
                    condition == null ? null : program.expandLocalRef(condition));
        }
        if (node instanceof TableScan)
            return ImmutableBitSet.range(node.getRowType().getFieldCount());
        return ImmutableBitSet.union(
                node.getInputs().stream().map(CalcitePlanner::columnsRead).toList());
    }
}
