package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT64;
import static dev.tercet.ElementType.UINT32;
import static dev.tercet.NamedArg.arg;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;

import dev.tercet.Grid;
import dev.tercet.Struct;
import java.util.List;

final class ArgumentsTest extends DeviceSuite {
    private static final Grid ONE = Grid.items(1);

    @OnEachDevice
    void numbersConvertToTheParametersType() {
        var out = gpu.allocate(FLOAT64, 7);
        load("arguments.cl").launch("numbers", ONE, out, -128, 65535, -5L, -1, 7, 5.0, 3);
        holds(out, -128, 65535, -5, 4294967295.0, 7, 5, 3);
    }

    @OnEachDevice
    void numbersThatDoNotFitAreRefused() {
        var module = load("arguments.cl");
        var out = gpu.allocate(FLOAT64, 7);
        refused("128", () -> module.launch("numbers", ONE, out, 128, 0, 0, 0, 0, 0, 0));
        refused("-1", () -> module.launch("numbers", ONE, out, 0, -1, 0, 0, 0, 0, 0));
        refused("2147483648", () -> module.launch("numbers", ONE, out, 0, 0, 1L << 31, 0, 0, 0, 0));
        refused("takes an integer", () -> module.launch("numbers", ONE, out, 0, 0, 1.0, 0, 0, 0, 0));
    }

    @OnEachDevice
    void countAndKindAreChecked() {
        var module = load("basics.cl");
        var x = floats(1);
        refused("takes 2 arguments, not 1", () -> module.launch("scale", ONE, x));
        refused("takes a buffer", () -> module.launch("scale", ONE, 1, 2f));
        refused("takes a number", () -> module.launch("scale", ONE, x, x));
        holds(x, 1);
    }

    @OnEachDevice
    void buffersMustHoldTheParametersType() {
        var module = load("basics.cl");
        refused("float64", () -> module.launch("scale", ONE, gpu.allocate(FLOAT64, 1), 2f));
        refused("int32", () -> module.launch("scale", ONE, gpu.allocate(INT32, 1), 2f));
        refused("int64", () -> module.launch("twice", ONE, gpu.allocate(INT64, 1)));

        var otherSign = gpu.upload(UINT32, new int[] {21});
        module.launch("twice", ONE, otherSign);
        holds(otherSign, 42);
    }

    @OnEachDevice
    void complexBuffersFitScalarsAndPairs() {
        var z = gpu.upload(COMPLEX64, new float[] {1, 2});
        load("basics.cl").launch("scale", Grid.items(2), z, 2f);
        load("features.cl").launch("conjugate", ONE, z);
        holds(z, 2, -4);
    }

    @OnEachDevice
    void pointersTakeNullAndVoidTakesAnything() {
        var module = load("arguments.cl");
        var answers = gpu.allocate(INT32, 3);
        module.launch("is_null", ONE, null, answers);
        module.launch("is_null", ONE, ints(0), answers.slice(1, 1));
        module.launch("first_byte", ONE, gpu.upload(new short[] {0, 9}).slice(1, 1), answers.slice(2, 1));
        holds(answers, 1, 0, 9);
    }

    @OnEachDevice
    void structsPassByValueWithTheirPadding() {
        var module = load("arguments.cl");
        var sum = gpu.allocate(FLOAT64, 1);
        module.launch("sum_fields", ONE, sum, 0, fields(Struct.builder(), 1, 2.5, 3));
        holds(sum, 6.5);
        Struct packed = fields(Struct.packedBuilder(), 1, 2.5, 3);
        refused("24 bytes, not 10", () -> module.launch("sum_fields", ONE, sum, 0, packed));
    }

    @OnEachDevice
    void structsPassInBuffers() {
        var module = load("arguments.cl");
        var sums = gpu.allocate(FLOAT64, 2);
        var records = List.of(fields(Struct.builder(), 1, 2.5, 3), fields(Struct.builder(), 4, 0.25, 5));
        module.launch("sum_records", Grid.items(2), gpu.upload(Struct.toBytes(records)), sums);
        holds(sums, 6.5, 9.25);
        refused("float64", () -> module.launch("sum_records", ONE, gpu.allocate(FLOAT64, 3), sums));
    }

    @OnEachDevice
    void goByParameterName() {
        var module = load("basics.cl");
        var x = floats(1, 2);
        var y = floats(0, 0);
        module.launch("saxpy", Grid.items(2), arg("a", 3), arg("y", y), arg("x", x));
        module.launch("saxpy", Grid.items(2), y, arg("a", 1), arg("x", x));
        holds(y, 4, 8);

        refused("no parameter \"b\"", () -> module.launch("saxpy", Grid.items(2), y, x, arg("b", 1)));
        refused("twice", () -> module.launch("saxpy", Grid.items(2), y, x, arg("x", x)));
        refused("no name", () -> module.launch("saxpy", Grid.items(2), arg("y", y), x, 1));
    }

    private static Struct fields(Struct.Builder builder, int first, double middle, int last) {
        return builder.addByte((byte) first).addDouble(middle).addByte((byte) last).build();
    }
}
