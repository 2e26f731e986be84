using System;
using System.Text;

namespace Seamless
{
    /// <summary>
    /// A native client, and the texts that go to it and come from it. Whoever calls the library
    /// locks the session until the answer is copied. That keeps other threads, Dispose and the
    /// finaliser from freeing what the answer points to.
    /// </summary>
    internal sealed unsafe class Session : IDisposable
    {
        private readonly ClientHandle handle;
        private readonly TextCache texts = new();
        private byte[] encoded = new byte[256];

        public Session(ClientHandle handle) => this.handle = handle;

        public ClientHandle Handle =>
            handle.IsClosed ? throw new ObjectDisposedException(nameof(SeamlessClient)) : handle;

        public void Dispose() => handle.Dispose();

        public CachedText Copy(byte* text, nuint size) =>
            texts.Find(new ReadOnlySpan<byte>(text, (int)size));

        /// <summary>A field that an older library lacks is null, and reads as empty.</summary>
        public string Decode(byte* text)
        {
            nuint size = 0;
            while (text != null && text[size] != 0) size++;
            return Copy(text, size).Text;
        }

        /// <summary>As UTF-8 with a zero after it. It lasts until the next call of this.</summary>
        public Span<byte> Encode(string text)
        {
            int size = Encoding.UTF8.GetByteCount(text);
            if (size >= encoded.Length) encoded = new byte[size + 1];
            encoded[Encoding.UTF8.GetBytes(text, encoded)] = 0;
            return encoded.AsSpan(0, size + 1);
        }
    }
}
