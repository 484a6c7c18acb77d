package dev.tercet.tests;

import static dev.tercet.ElementType.FLOAT32;

import dev.tercet.Device;
import dev.tercet.DeviceBuffer;
import dev.tercet.DeviceFloats;
import dev.tercet.DeviceGroup;
import dev.tercet.ElementType;
import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.Precision;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.nio.FloatBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A good value of any type that the library takes, on an emulator of its own. */
final class Samples {
    static final List<Executable> PUBLIC_CALLS = publicCalls();
    private static final float[] NUMBERS = {1, 2, 3, 4};
    private static final int COUNT = NUMBERS.length;

    private final Device gpu = Device.open("emulator");
    private final Map<List<?>, Object> made = new HashMap<>();
    private final Path folder;
    private final Samples source;

    /** With a {@code source}, the handles are closed ones of its device. */
    Samples(Path folder, Samples source) {
        this.folder = folder;
        this.source = source;
    }

    private static List<Executable> publicCalls() {
        return classNames().stream()
                .map(Samples::load)
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .filter(type -> !type.isInterface() && !type.isEnum() && !Throwable.class.isAssignableFrom(type))
                .<Executable>flatMap(type -> Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getConstructors())))
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                .sorted(Comparator.comparing(Executable::toString))
                .toList();
    }

    static boolean hasReceiver(Executable method) {
        return method instanceof Method && !Modifier.isStatic(method.getModifiers());
    }

    /** The types of the parameters, then of the receiver. */
    static List<Class<?>> slots(Executable method) {
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        if (hasReceiver(method)) {
            types.add(method.getDeclaringClass());
        }
        return types;
    }

    static Object call(Executable method, Object[] values) throws ReflectiveOperationException {
        Object[] arguments = Arrays.copyOf(values, method.getParameterCount());
        return method instanceof Constructor<?> constructor
                ? constructor.newInstance(arguments)
                : ((Method) method).invoke(hasReceiver(method) ? values[arguments.length] : null, arguments);
    }

    Object[] valuesFor(Executable method) throws ReflectiveOperationException {
        List<Class<?>> types = slots(method);
        Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(types.get(i), i);
        }
        return values;
    }

    Object get(Class<?> type, int slot) throws ReflectiveOperationException {
        Object value = made.get(List.of(type, slot));
        if (value == null || !(value instanceof AutoCloseable || value instanceof float[])) {
            value = (source == null || type == Device.class ? this : source).make(type);
            made.put(List.of(type, slot), value);
            if (source != null) {
                AutoCloseable.class.getMethod("close").invoke(value);
            }
        }
        return value;
    }

    void reset() {
        gpu.synchronize();
        for (Object value : made.values()) {
            if (value instanceof DeviceFloats buffer) {
                buffer.copyFrom(NUMBERS);
            } else if (value instanceof float[] array) {
                System.arraycopy(NUMBERS, 0, array, 0, COUNT);
            }
        }
    }

    boolean areUnchanged() {
        gpu.synchronize();
        return made.values().stream()
                .map(value -> value instanceof DeviceFloats buffer ? buffer.download() : value)
                .allMatch(value -> !(value instanceof float[] array) || Arrays.equals(array, NUMBERS));
    }

    private static List<String> classNames() {
        try {
            Path location = Path.of(Device.class.getProtectionDomain().getCodeSource().getLocation().toURI());
            try (FileSystem jar = Files.isDirectory(location) ? null : FileSystems.newFileSystem(location);
                    Stream<Path> files = Files.list((jar == null ? location : jar.getPath("/")).resolve("dev/tercet"))) {
                return files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".class")).toList();
            }
        } catch (IOException | URISyntaxException error) {
            throw new AssertionError(error);
        }
    }

    private static Class<?> load(String file) {
        return Class.forName(Device.class.getModule(), "dev.tercet." + file.replace(".class", ""));
    }

    private Object make(Class<?> type) throws ReflectiveOperationException {
        if (type != Object.class && type.isAssignableFrom(DeviceFloats.class)) {
            return gpu.upload(NUMBERS);
        } else if (DeviceBuffer.class.isAssignableFrom(type)) {
            return gpu.allocate(elementTypeOf(type), COUNT);
        } else if (type.isPrimitive()) {
            return type == long.class || type == int.class ? 1 : Array.get(Array.newInstance(type, 1), 0);
        } else if (type.isEnum()) {
            return type.getEnumConstants()[0];
        } else if (type.isArray()) {
            return type == long[].class
                    ? new long[] {COUNT}
                    : Array.newInstance(type.componentType(), type.componentType().isPrimitive() ? COUNT : 0);
        }
        Object known = makeByName(type);
        return known != null ? known : type.isInterface() ? makeCallback(type) : makeThroughTheLibrary(type);
    }

    private Object makeByName(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "Device" -> gpu;
            case "DeviceGroup" -> DeviceGroup.open("emulator");
            case "DeviceStream" -> gpu.createStream();
            case "ElementType" -> FLOAT32;
            case "KernelModule" -> gpu.compile("kernel void nothing() {}");
            case "Kernel" -> gpu.compile("kernel void nothing() {}").kernel("nothing");
            case "FftSpec" -> FftSpec.complex(Precision.SINGLE, COUNT / 2);
            case "Recording" -> gpu.record(stream -> {});
            case "Grid" -> Grid.items(1);
            case "Object" -> NUMBERS.clone();
            case "Buffer" -> FloatBuffer.allocate(COUNT);
            case "List" -> List.of();
            case "Number" -> 1;
            case "Class" -> Samples.class;
            case "Duration" -> Duration.ofSeconds(1);
            case "String" -> "nothing";
            case "Path" -> folder.resolve("sample");
            default -> null;
        };
    }

    private static ElementType<?> elementTypeOf(Class<?> buffer) throws IllegalAccessException {
        for (Field field : ElementType.class.getFields()) {
            if (((ParameterizedType) field.getGenericType()).getActualTypeArguments()[0] == buffer) {
                return (ElementType<?>) field.get(null);
            }
        }
        throw new AssertionError(buffer);
    }

    // It throws, so that work of a huge size ends at once.
    private static Object makeCallback(Class<?> type) {
        return Proxy.newProxyInstance(Samples.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
            throw new IllegalStateException();
        });
    }

    private Object makeThroughTheLibrary(Class<?> type) throws ReflectiveOperationException {
        for (Field field : type.getFields()) {
            if (field.getType() == type) {
                return field.get(null);
            }
        }
        Executable maker = PUBLIC_CALLS.stream()
                .filter(each -> (each instanceof Method method ? method.getReturnType() : each.getDeclaringClass()) == type)
                .filter(each -> !slots(each).contains(type))
                .min(Comparator.comparing((Executable each) -> each.getDeclaringClass() != Device.class)
                        .thenComparing(each -> each.getDeclaringClass() != type)
                        .thenComparing(Executable::getParameterCount))
                .orElseThrow(() -> new AssertionError("Samples.makeByName needs a line for " + type));
        return call(maker, valuesFor(maker));
    }
}
