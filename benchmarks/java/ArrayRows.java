import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT64;
import static dev.tercet.ElementType.UINT8;

import dev.tercet.Device;
import dev.tercet.DeviceBuffer;
import dev.tercet.ElementType;
import dev.tercet.Elementwise;
import dev.tercet.Reduce;
import dev.tercet.Reduction;
import dev.tercet.Region;
import java.util.List;

/** Reductions and element-wise operations. */
final class ArrayRows extends Rows {
    private static final long ROW_LENGTH = 4096;

    ArrayRows(Device gpu, long size) {
        super(gpu, size);
    }

    @Override
    Runnable prepare(String work) {
        return switch (work) {
            case "sum" -> with(scattered(FLOAT32), Reduce::sum);
            case "max_int" -> with(scattered(INT32), Reduce::max);
            case "argmax" -> with(scattered(FLOAT32), Reduce::argmax);
            case "prefix_int" -> with(scattered(INT32), scattered(INT32), Reduce::inclusiveSum);
            case "prefix_long" -> with(scattered(INT64), scattered(INT64), Reduce::inclusiveSum);
            case "prefix_float" -> with(scattered(FLOAT32), scattered(FLOAT32), Reduce::inclusiveSum);
            case "histogram_byte" -> histogram(scattered(UINT8));
            case "histogram_float" -> histogram(scattered(FLOAT32));
            case "sum_rows" -> sumAlong(1, size / ROW_LENGTH);
            case "sum_columns" -> sumAlong(0, ROW_LENGTH);
            case "add" -> add(scattered(FLOAT32));
            case "add_offset" -> add(view(FLOAT32, size + 1).slice(1, size));
            case "map" -> with(List.of(2f, scattered(FLOAT32), scattered(FLOAT32)), scattered(FLOAT32),
                    (operands, output) -> Elementwise.map("a * x + y", operands, output));
            case "multiply_add_2d" -> multiplyAddRegion();
            case "convert" -> with(scattered(UINT8), scattered(FLOAT32), Elementwise::convert);
            case "multiply_2x2" -> multiplyMatrices(scattered(COMPLEX64));
            default -> null;
        };
    }

    /** The numbers 0 to 255 in no order, as the baselines have them. */
    private <B extends DeviceBuffer> B scattered(ElementType<B> type) {
        B x = view(type, size);
        Elementwise.map("index() * index() * 2654435761 >> 20 & 255", List.of(), x);
        return x;
    }

    private DeviceBuffer matrix() {
        return scattered(FLOAT32).reshape(size / ROW_LENGTH, ROW_LENGTH);
    }

    private Runnable histogram(DeviceBuffer x) {
        return with(view(INT32, 256), counts -> Reduce.histogram(x, counts, 0, 256));
    }

    private Runnable sumAlong(int axis, long sums) {
        return with(matrix(), view(FLOAT32, sums),
                (x, output) -> Reduce.along(x, output, Reduction.SUM, axis));
    }

    private Runnable add(DeviceBuffer x) {
        return with(scattered(FLOAT32), scattered(FLOAT32), (y, output) -> Elementwise.add(x, y, output));
    }

    private Runnable multiplyAddRegion() {
        Region half = Region.of(size / ROW_LENGTH, ROW_LENGTH / 2).from(0, 1).to(0, 1000);
        return with(matrix(), matrix(), (x, y) -> Elementwise.multiplyAddRegion(2, x, 0.5, y, half));
    }

    private Runnable multiplyMatrices(DeviceBuffer x) {
        return with(scattered(COMPLEX64), scattered(COMPLEX64), (y, output) -> Elementwise.multiply2x2(x, y, output));
    }
}
