import static dev.tercet.ElementType.FLOAT32;

import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.DeviceRandom;
import dev.tercet.Layout;
import dev.tercet.PadMode;
import dev.tercet.Padding;
import dev.tercet.RandomKey;
import java.util.List;
import java.util.function.BiConsumer;

/** Shifts, transposition, padding, the median filter and random numbers, on a square of floats. */
final class LayoutRows extends Rows {
    LayoutRows(Device gpu, long size) {
        super(gpu, size);
    }

    @Override
    Runnable prepare(String work) {
        var sides = new Padding(size / 4, size / 4 - 1);
        var padding = List.of(sides, sides);
        long padded = size + sides.before() + sides.after();
        var key = new RandomKey(1);
        return switch (work) {
            case "transpose" -> on(Layout::transpose, size);
            case "fft_shift" -> on(Layout::fftShift, size);
            case "shift_in_place" -> on((x, y) -> Layout.fftShift(x, x), 0);
            case "pad_constant" -> on((x, y) -> Layout.pad(x, y, padding), padded);
            case "pad_reflect" -> on((x, y) -> Layout.pad(x, y, padding, PadMode.REFLECT), padded);
            case "median_3x3" -> on((x, y) -> Layout.medianFilter(x, y, 3, 3), size);
            case "random_uniform" -> on((x, y) -> DeviceRandom.uniform(x, key), 0);
            case "random_normal" -> on((x, y) -> DeviceRandom.normal(x, key), 0);
            default -> null;
        };
    }

    private Runnable on(BiConsumer<DeviceFloats, DeviceFloats> call, long outputSide) {
        var x = own(gpu.allocate(FLOAT32, size, size));
        var y = own(gpu.allocate(FLOAT32, outputSide, outputSide));
        return () -> call.accept(x, y);
    }
}
