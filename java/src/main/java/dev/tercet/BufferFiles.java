package dev.tercet;

import java.lang.ref.Reference;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Buffers to and from files, through a few megabytes of host memory. A save waits for its stream, and replaces the old
 * file only once the new one is whole. A failure with the file is a {@link FileException}.
 */
public final class BufferFiles {
    private static final long ANY_ELEMENT = 0;

    /** In the order of tercet::ElementType. */
    private static final List<ElementType<?>> TYPES = List.of(
            ElementType.INT8, ElementType.INT16, ElementType.INT32, ElementType.INT64,
            ElementType.UINT8, ElementType.UINT16, ElementType.UINT32, ElementType.UINT64,
            ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);

    private BufferFiles() {}

    /** Saves the elements' bytes and nothing else. */
    public static void saveRaw(DeviceBuffer input, Path path) {
        saveRaw(input, path, null);
    }

    /** The same on a stream. */
    public static void saveRaw(DeviceBuffer input, Path path, DeviceStream stream) {
        Native.saveRaw(input, onDisk(path), stream);
    }

    /** Saves a NumPy array. */
    public static void saveNpy(DeviceBuffer input, Path path) {
        saveNpy(input, path, null);
    }

    /** The same on a stream. */
    public static void saveNpy(DeviceBuffer input, Path path, DeviceStream stream) {
        Native.saveNpy(input, onDisk(path), stream);
    }

    /** Saves several named NumPy arrays in one file, in the map's order. */
    public static void saveNpz(Map<String, ? extends DeviceBuffer> inputs, Path path) {
        saveNpz(inputs, path, Compression.NONE, null);
    }

    /** The same, compressed or not. */
    public static void saveNpz(Map<String, ? extends DeviceBuffer> inputs, Path path, Compression compression) {
        saveNpz(inputs, path, compression, null);
    }

    /** The same on a stream. */
    public static void saveNpz(
            Map<String, ? extends DeviceBuffer> inputs, Path path, Compression compression, DeviceStream stream) {
        Library.load();
        NamedBufferList list = new NamedBufferList();
        try {
            inputs.forEach(list::add);
            Native.saveNpz(list, onDisk(path), compression, stream);
        } finally {
            list.clear();
        }
    }

    /**
     * Writes one line for each index of the buffers' first axis. Further axes, and complex numbers' parts, take further
     * columns. A number has the fewest digits that read back as the same value.
     */
    public static void saveText(List<? extends DeviceBuffer> columns, Path path) {
        saveText(columns, path, " ", null);
    }

    /** The same with something other than a space between columns. */
    public static void saveText(List<? extends DeviceBuffer> columns, Path path, String separator) {
        saveText(columns, path, separator, null);
    }

    /** The same on a stream. */
    public static void saveText(List<? extends DeviceBuffer> columns, Path path, String separator, DeviceStream stream) {
        Library.load();
        List<DeviceBuffer> held = List.copyOf(columns);
        Native.saveText(Layout.addresses(held), onDisk(path), separator, stream);
        Reference.reachabilityFence(held);
    }

    /** A flat buffer of the whole file. */
    public static <B extends DeviceBuffer> B loadRaw(Device device, Path path, ElementType<B> type) {
        return loadRaw(device, path, type, null);
    }

    /** The same on a stream. */
    public static <B extends DeviceBuffer> B loadRaw(Device device, Path path, ElementType<B> type, DeviceStream stream) {
        return type.adopt(Native.loadRaw(device.ref, onDisk(path), type.code, stream));
    }

    /** The array, with its shape and whatever type it has. */
    public static DeviceBuffer loadNpy(Device device, Path path) {
        return loadNpy(device, path, (DeviceStream) null);
    }

    /** The same on a stream. */
    public static DeviceBuffer loadNpy(Device device, Path path, DeviceStream stream) {
        return adopt(Native.loadNpy(device.ref, onDisk(path), ANY_ELEMENT, stream));
    }

    /** The array, which must be of this type. */
    public static <B extends DeviceBuffer> B loadNpy(Device device, Path path, ElementType<B> type) {
        return loadNpy(device, path, type, null);
    }

    /** The same on a stream. */
    public static <B extends DeviceBuffer> B loadNpy(Device device, Path path, ElementType<B> type, DeviceStream stream) {
        return type.adopt(Native.loadNpy(device.ref, onDisk(path), type.code, stream));
    }

    /** The named array, with its shape and whatever type it has. */
    public static DeviceBuffer loadNpz(Device device, Path path, String name) {
        return loadNpz(device, path, name, (DeviceStream) null);
    }

    /** The same on a stream. */
    public static DeviceBuffer loadNpz(Device device, Path path, String name, DeviceStream stream) {
        return adopt(Native.loadNpz(device.ref, onDisk(path), name, ANY_ELEMENT, stream));
    }

    /** The named array, which must be of this type. */
    public static <B extends DeviceBuffer> B loadNpz(Device device, Path path, String name, ElementType<B> type) {
        return loadNpz(device, path, name, type, null);
    }

    /** The same on a stream. */
    public static <B extends DeviceBuffer> B loadNpz(
            Device device, Path path, String name, ElementType<B> type, DeviceStream stream) {
        return type.adopt(Native.loadNpz(device.ref, onDisk(path), name, type.code, stream));
    }

    /** The names of the arrays in an .npz file, in its order. */
    public static List<String> npzNames(Path path) {
        Library.load();
        StringList names = Native.npzNames(onDisk(path));
        return IntStream.range(0, names.size()).mapToObj(names::at).toList();
    }

    /** The path's text would name some other file if it were of another file system, such as a jar's. */
    static String onDisk(Path path) {
        if (path.getFileSystem() != FileSystems.getDefault()) {
            throw new IllegalArgumentException(path.toUri() + " is not on the default file system; copy it there");
        }
        return path.toString();
    }

    private static DeviceBuffer adopt(AnyBufferRef ref) {
        return TYPES.get(ref.typeNumber()).adopt(ref);
    }
}
