import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT8;

import dev.tercet.Device;
import dev.tercet.DeviceBuffer;
import dev.tercet.DeviceRandom;
import dev.tercet.ElementType;
import dev.tercet.Layout;
import dev.tercet.PadMode;
import dev.tercet.Padding;
import dev.tercet.RandomKey;
import java.util.List;
import java.util.function.BiConsumer;

/** Shifts, transposition, padding, the median filter and random numbers, on a square. */
final class LayoutRows extends Rows {
    LayoutRows(Device gpu, long size) {
        super(gpu, size);
    }

    @Override
    Runnable prepare(String work) {
        var sides = new Padding(size / 4, size / 4 - 1);
        var padding = List.of(sides, sides);
        long padded = size + sides.before() + sides.after();
        ElementType<?> type = work.endsWith("_bytes") ? INT8 : FLOAT32;
        var key = new RandomKey(1);
        return switch (work) {
            case "transpose", "transpose_bytes" -> on(type, Layout::transpose, size);
            case "fft_shift" -> on(type, Layout::fftShift, size);
            case "shift_in_place" -> on(type, (x, y) -> Layout.fftShift(x, x), 0);
            case "pad_constant", "pad_bytes" -> on(type, (x, y) -> Layout.pad(x, y, padding), padded);
            case "pad_reflect" -> on(type, (x, y) -> Layout.pad(x, y, padding, PadMode.REFLECT), padded);
            case "median_3x3" -> on(type, (x, y) -> Layout.medianFilter(x, y, 3, 3), size);
            case "random_uniform" -> on(type, (x, y) -> DeviceRandom.uniform(x, key), 0);
            case "random_normal" -> on(type, (x, y) -> DeviceRandom.normal(x, key), 0);
            default -> null;
        };
    }

    private Runnable on(ElementType<?> type, BiConsumer<DeviceBuffer, DeviceBuffer> call, long outputSide) {
        var x = view(type, size, size);
        var y = view(type, outputSide, outputSide);
        return () -> call.accept(x, y);
    }
}
