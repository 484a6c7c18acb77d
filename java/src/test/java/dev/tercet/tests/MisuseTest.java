package dev.tercet.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.DeviceStream;
import dev.tercet.TercetException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finds every public call by reflection, and makes it with one bad value at a time. */
final class MisuseTest {
    // The first three take a driver's handle on trust.
    private static final Set<String> LEFT_OUT =
            Set.of("wrap", "wrapStream", "openOpenCL", "close", "startTrace", "setLogHandler", "equals");

    // These describe a handle, or keep it for a later call, or are given no pieces to copy.
    private static final Set<String> TAKE_CLOSED =
            Set.of("over", "kernel", "pipeline", "dev.tercet.DeviceGroup", "copyFromPieces");
    private static final Set<String> TAKE_FOREIGN = Set.of("copyTo", "waitFor", "copyFromPieces");

    private static final List<Class<?>> DOCUMENTED = List.of(
            IllegalArgumentException.class, IllegalStateException.class, TercetException.class, IOException.class,
            UncheckedIOException.class);

    private record Bad(String kind, Object value, boolean mustFail) {}

    private Samples samples;
    private Samples foreign;
    private Samples closed;

    @Test
    void everyPublicCallRaisesADocumentedExceptionAndChangesNoData(@TempDir Path folder) throws Exception {
        samples = new Samples(folder, null);
        foreign = new Samples(folder, null);
        closed = new Samples(folder, samples);
        List<String> problems = new ArrayList<>();
        int calls = 0;
        for (Executable method : Samples.PUBLIC_CALLS) {
            List<Class<?>> types = Samples.slots(method);
            for (int i = 0; i < types.size() && !LEFT_OUT.contains(method.getName()); i++) {
                for (Bad bad : badValues(method, types.get(i), i)) {
                    Object[] values = samples.valuesFor(method);
                    values[i] = bad.value;
                    calls++;
                    String problem = judge(method, values, bad);
                    if (problem != null) {
                        problems.add(method + ", " + bad.kind + " value " + i + ": " + problem);
                    }
                }
            }
        }
        assertEquals("", String.join("\n", problems));
        assertTrue(calls > 400);
    }

    private String judge(Executable method, Object[] values, Bad bad) throws ReflectiveOperationException {
        samples.reset();
        try {
            Samples.call(method, values);
            return bad.mustFail ? "it was accepted" : null;
        } catch (InvocationTargetException wrapper) {
            Throwable error = wrapper.getCause();
            boolean isDocumented = DOCUMENTED.stream().anyMatch(type -> type.isInstance(error))
                    || error instanceof NullPointerException && bad.value == null;
            return !isDocumented ? error.toString() : samples.areUnchanged() ? null : "data changed before " + error;
        }
    }

    private List<Bad> badValues(Executable method, Class<?> type, int slot) throws ReflectiveOperationException {
        boolean isReceiver = slot == method.getParameterCount();
        boolean isRecord = method.getDeclaringClass().isRecord();
        List<Bad> values = new ArrayList<>();
        if (!type.isPrimitive() && !isReceiver) {
            values.add(new Bad("null", null, !isRecord && type != DeviceStream.class && type != Object[].class));
        }
        if (AutoCloseable.class.isAssignableFrom(type) && !isRecord) {
            boolean mayDescribe = TAKE_CLOSED.contains(method.getName()) || method.getParameterCount() == 0;
            values.add(new Bad("closed", closed.get(type, slot), !mayDescribe));
            if (!isReceiver && Samples.hasReceiver(method)) {
                values.add(new Bad("foreign", foreign.get(type, slot), !TAKE_FOREIGN.contains(method.getName())));
            }
        }
        LongStream.of(-1, Long.MIN_VALUE, Long.MAX_VALUE, (1L << 62) + 1)
                .filter(number -> type == long.class || type == long[].class)
                .forEach(number -> values.add(new Bad("" + number, type.isArray() ? new long[] {number, 4} : number, false)));
        if (type == int.class) {
            List.of(-1, Integer.MIN_VALUE, Integer.MAX_VALUE).forEach(number -> values.add(new Bad("" + number, number, false)));
        }
        return values;
    }
}
