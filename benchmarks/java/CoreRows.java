import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT8;
import static dev.tercet.Precision.SINGLE;

import dev.tercet.Device;
import dev.tercet.DeviceStream;
import dev.tercet.FftInput;
import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.Recording;
import java.util.Arrays;

/** Copies, FFTs, IAMAX, allocation and launches. */
final class CoreRows extends Rows {
    private static final String ADD = "kernel void add(global int* x, int amount) { x[get_local_id(0)] += amount; }";

    CoreRows(Device gpu, long size) {
        super(gpu, size);
    }

    @Override
    Runnable prepare(String work) {
        return switch (work) {
            case "upload", "download" -> arrayCopy(work.equals("upload"));
            case "pinned_upload", "pinned_download" -> pinnedCopy(work.equals("pinned_upload"));
            case "fft_batch_arrays" -> arrayFft(batch(), size * 4096);
            case "fft_image_arrays" -> arrayFft(FftSpec.complex(SINGLE, size, size), size * size);
            case "fft_r2c", "fft_c2r" -> realFft(work.equals("fft_r2c"));
            case "fft_batch" -> batchFft();
            case "iamax" -> iamax();
            case "allocate" -> () -> gpu.allocateUninitialized(INT8, size).close();
            case "launch" -> launch(null);
            case "replay" -> replay();
            default -> null;
        };
    }

    private FftSpec batch() {
        return FftSpec.complex(SINGLE, 4096).batch(size);
    }

    private static float[] ones(long count) {
        float[] array = new float[Math.toIntExact(count)];
        Arrays.fill(array, 1);
        return array;
    }

    private Runnable arrayCopy(boolean isUpload) {
        float[] array = ones(size / Float.BYTES);
        var x = view(FLOAT32, array.length);
        return isUpload ? () -> x.copyFrom(array) : () -> x.copyTo(array);
    }

    private Runnable pinnedCopy(boolean isUpload) {
        var host = own(gpu.allocatePinned(INT8, Math.toIntExact(size)));
        var x = view(INT8, size);
        return isUpload ? () -> x.copyFromAsync(host, null) : () -> x.copyToAsync(host, null);
    }

    private Runnable arrayFft(FftSpec spec, long count) {
        var plan = own(gpu.planFft(spec));
        float[] input = ones(2 * count);
        float[] output = ones(2 * count);
        return () -> plan.forward(input, output);
    }

    private Runnable realFft(boolean isForward) {
        var plan = own(gpu.planFft(FftSpec.real(SINGLE, size, size)));
        var signal = view(FLOAT32, plan.signalShape());
        var spectrum = view(COMPLEX64, plan.spectrumShape());
        return isForward ? () -> plan.forward(signal, spectrum) : () -> plan.inverse(spectrum, signal, FftInput.GIVE_UP);
    }

    private Runnable batchFft() {
        var plan = own(gpu.planFft(batch()));
        var input = view(COMPLEX64, size * 4096);
        var output = view(COMPLEX64, size * 4096);
        return () -> plan.forward(input, output);
    }

    private Runnable iamax() {
        var x = view(FLOAT32, size);
        return () -> gpu.blas().iamax(x);
    }

    private Runnable launch(DeviceStream stream) {
        var module = own(gpu.compile(ADD));
        var x = view(INT32, 32);
        return () -> module.launch(stream, "add", Grid.blocks(1).threads(32), x, 1);
    }

    private Runnable replay() {
        Recording recording = own(gpu.startRecording());
        Runnable launch = launch(recording.stream());
        for (long i = 0; i < size; i++) {
            launch.run();
        }
        recording.finish();
        return recording::replay;
    }
}
