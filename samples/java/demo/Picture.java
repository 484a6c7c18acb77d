import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;

record Picture(int width, int height, byte[] rgba) implements Serializable {
    // The overlay, at twice the width, has to fit in an array.
    private static final int MAX_SIDE = 16000;

    static Picture read(Path path) throws IOException {
        BufferedImage image = decode(path);
        ByteBuffer rgba = ByteBuffer.allocate(4 * image.getWidth() * image.getHeight());
        for (int argb : image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth())) {
            rgba.putInt(Integer.rotateLeft(argb, 8));
        }
        return new Picture(image.getWidth(), image.getHeight(), rgba.array());
    }

    void write(Path path) throws IOException {
        var image = new BufferedImage(width, height, BufferedImage.TYPE_4BYTE_ABGR);
        image.getRaster().setDataElements(0, 0, width, height, rgba);
        try (OutputStream file = Files.newOutputStream(path)) {
            ImageIO.write(image, "png", file);
        }
    }

    private static BufferedImage decode(Path path) throws IOException {
        try (var file = new FileImageInputStream(path.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(file);
            if (!readers.hasNext()) {
                throw new IOException("not a picture");
            }
            ImageReader reader = readers.next();
            reader.setInput(file);
            if (Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_SIDE) {
                throw new IOException("a side is longer than " + MAX_SIDE + " pixels");
            }
            return reader.read(0);
        } catch (IOException error) {
            throw new IOException(path + ": " + error.getMessage(), error);
        }
    }
}
