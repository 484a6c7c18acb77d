package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT64;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.NamedArg.arg;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.write;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tercet.CompileOptions;
import dev.tercet.DeviceGroup;
import dev.tercet.DeviceInts;
import dev.tercet.DeviceStream;
import dev.tercet.Grid;
import dev.tercet.Progress;
import dev.tercet.Struct;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel.MapMode;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.io.TempDir;

final class IdiomsTest extends DeviceSuite {
    @OnEachDevice
    void everyKindOfNioBufferCopies() {
        for (ByteBuffer bytes : List.of(ByteBuffer.allocate(20), ByteBuffer.allocateDirect(20))) {
            for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
                IntBuffer host = bytes.order(order).asIntBuffer().put(counting(5)).position(1);
                var x = gpu.upload(INT32, host.asReadOnlyBuffer());
                holds(x, 1, 2, 3, 4);
                x.slice(2, 2).copyTo(host);
                assertEquals(1, host.position());
                assertEquals(IntBuffer.wrap(new int[] {0, 3, 4, 3, 4}), host.rewind());
                refused("read-only", () -> x.copyTo(host.asReadOnlyBuffer()));
            }
        }
    }

    @OnEachDevice
    void mappedFilesCopyInPiecesBeyondTwoGibibytes(@TempDir Path folder) throws IOException {
        long half = (1L << 30) + 8;
        assumeTrue(gpu.info().maxAllocationBytes() >= 2 * half && !selector.endsWith("strict"), "too large for it");
        try (FileChannel file = FileChannel.open(folder.resolve("sparse"), CREATE, READ, WRITE)) {
            ByteBuffer first = file.map(MapMode.READ_WRITE, 0, half).put(1, (byte) 7);
            ByteBuffer second = file.map(MapMode.READ_WRITE, half, half).put((int) half - 1, (byte) 42);
            var x = gpu.allocateUninitialized(UINT8, 2 * half);
            x.copyFromPieces(List.of(first, second), null);
            assertEquals(7, x.slice(1, 1).download()[0]);
            assertEquals(42, x.slice(2 * half - 1, 1).download()[0]);
            raises(IllegalStateException.class, "in pieces", x::download);
        }
    }

    @OnEachDevice
    void piecesAreCheckedBeforeAnyIsCopied() {
        var x = ints(1, 2, 3);
        int[] array = new int[6];
        refused("only 3", () -> x.copyFromPieces(List.of(IntBuffer.allocate(2), IntBuffer.allocate(2)), null));
        x.copyToPieces(List.of(IntBuffer.wrap(array, 4, 2), IntBuffer.wrap(array, 0, 3)), null);
        same(array, 3, 0, 0, 0, 1, 2);
    }

    @OnEachDevice
    void halfAComplexNumberIsRefused() {
        refused("complex64", () -> gpu.upload(COMPLEX64, new float[3]));
        refused("complex64", () -> gpu.allocate(COMPLEX64, 2).copyFrom(new float[3]));
    }

    @OnEachDevice
    void aPipelineSeesOverlapWithinOneArray() {
        int[] values = counting(1001);
        var pipeline = gpu.pipeline(INT32, INT32).chunk(10);
        var steps = PipelinesTest.addOne(gpu);
        IntBuffer early = IntBuffer.wrap(values, 0, 1000);
        IntBuffer late = IntBuffer.wrap(values, 1, 1000);
        refused("would overwrite", () -> pipeline.run(early, late, steps, Progress.NONE));
        assertTrue(pipeline.run(late, early, steps, Progress.NONE));
        same(Arrays.copyOf(values, 1000), counting(1000, 2));
    }

    @OnEachDevice
    void theStructBuilderMatchesTheCompilersLayout() {
        var module = gpu.compile("""
                typedef struct { char tag; long total; } Inner;
                typedef struct { short parts[3]; Inner inner; char flag; float4 lanes; int last; } Outer;
                kernel void unpack(global long* x, Outer s, short after) {
                  x[0] = s.parts[2], x[1] = s.inner.total, x[2] = s.flag, x[3] = s.lanes.w, x[4] = s.last, x[5] = after;
                }
                """);
        Struct outer = Struct.builder()
                .addShort(new short[] {0, 0, 1})
                .addStruct(Struct.builder().addByte((byte) 9).addLong(2).build())
                .addByte((byte) 3)
                .align(16).addFloat(0, 0, 0, 4)
                .addInt(5)
                .build();
        var x = gpu.allocate(INT64, 6);
        module.launch("unpack", Grid.items(1), x, arg("s", outer), arg("after", (short) 6));
        holds(x, 1, 2, 3, 4, 5, 6);
    }

    @OnEachDevice
    void resourcesLoadWithTheirIncludes(@TempDir Path folder) throws IOException {
        var x = floats(4);
        var options = new CompileOptions().define("FACTOR", 2);
        gpu.loadResource(getClass(), "/kernels/with_include.cl", options).launch("shift", Grid.items(1), x);
        holds(x, 19);
        refused("dev/tercet/tests/absent.cl", () -> gpu.loadResource(getClass(), "absent.cl"));

        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("kernels.jar"), Map.of("create", "true"))) {
            write(jar.getPath("/one.h"), "#define ONE 1");
            String source = "#include \"../one.h\"\nkernel void add(global float* x) { *x += ONE; }";
            gpu.load(write(jar.getPath("/kernels/add.cl"), source)).launch("add", Grid.items(1), x);
            holds(x, 20);
        }
    }

    @OnEachDevice
    void aFuturesDependentsMayWaitForTheDevice() {
        var x = ints(0);
        load("basics.cl").launch("spin", Grid.items(1), ints(0), 2000000);
        x.fill(5);
        DeviceStream stream = gpu.defaultStream();
        stream.completion().cancel(true);
        same(stream.completion().thenRun(() -> stream.completion().join()).thenApply(done -> x.download()).join(), 5);
    }

    @OnEachDevice
    void anInterruptCancelsALongRun() {
        Thread.currentThread().interrupt();
        raises(CancellationException.class, "interrupted", () -> new DeviceGroup(gpu).runBlocks(1L << 60, (i, block) -> {}));
        raises(CancellationException.class, "interrupted", () -> gpu.pipeline(INT32, INT32).run(new int[1], new int[1], chunk -> {}));
        assertTrue(Thread.interrupted());
    }

    @OnEachDevice
    void nullAndForeignObjectsAreRefused() {
        raises(NullPointerException.class, "source", () -> gpu.compile(null));
        raises(NullPointerException.class, "array", () -> ints(0).copyFrom((int[]) null));
        raises(NullPointerException.class, "destination", () -> ints(0).copyTo((DeviceInts) null));
        refused("upload an array", () -> load("basics.cl").launch("twice", Grid.items(1), (Object) new int[1]));
    }
}
