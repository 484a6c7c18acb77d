using StbImageSharp;

internal sealed record Picture(int Width, int Height, byte[] Rgba)
{
    // The overlay, at twice the width, has to fit in an array.
    private const int MaxSide = 16000;

    public static Picture Read(string path)
    {
        using FileStream file = File.OpenRead(path);
        ImageInfo info = ImageInfo.FromStream(file) ?? throw new IOException($"{path}: not a picture");
        if (Math.Max(info.Width, info.Height) > MaxSide)
        {
            throw new IOException($"{path}: a side is longer than {MaxSide} pixels");
        }

        try
        {
            file.Position = 0;
            var image = ImageResult.FromStream(file, ColorComponents.RedGreenBlueAlpha);
            return new Picture(image.Width, image.Height, image.Data);
        }
        catch (InvalidOperationException error)
        {
            throw new IOException($"{path}: {error.Message}", error);
        }
    }

    public void Write(string path)
    {
        using FileStream file = File.Create(path);
        new StbImageWriteSharp.ImageWriter()
            .WritePng(Rgba, Width, Height, StbImageWriteSharp.ColorComponents.RedGreenBlueAlpha, file);
    }
}
