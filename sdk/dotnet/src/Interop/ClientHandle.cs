using System;
using System.Runtime.InteropServices;

namespace Seamless
{
    /// <summary>Owns a native client, and frees it even if nobody disposes of it.</summary>
    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle(IntPtr client) : base(IntPtr.Zero, ownsHandle: true) => handle = client;

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.seamless_destroy(handle);
            return true;
        }
    }
}
