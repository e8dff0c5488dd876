//! Maps large blocks directly. glibc stops doing so once it has freed one, and each thread then
//! keeps its largest answer's memory for good, at the top of an arena where no trim reaches it.
//! Changing glibc's settings instead would change them for the host.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

use rustix::mm::{MapFlags, MremapFlags, ProtFlags, mmap_anonymous, mremap, munmap};

const LARGE_BYTES: usize = 1 << 20;
/// No system has smaller pages, so a map is aligned to this at least.
const PAGE_BYTES: usize = 4 << 10;

struct MapsLargeBlocks;

#[global_allocator]
static ALLOCATOR: MapsLargeBlocks = MapsLargeBlocks;

fn is_mapped(size: usize, layout: Layout) -> bool {
    size >= LARGE_BYTES && layout.align() <= PAGE_BYTES
}

/// Zeroed, or null.
fn map(size: usize) -> *mut u8 {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: a new anonymous map at an address of the kernel's choice touches nothing else.
    unsafe { mmap_anonymous(null_mut(), size, access, MapFlags::PRIVATE) }
        .map_or(null_mut(), |block| block.cast())
}

// SAFETY: a block's layout, which the caller must repeat, alone decides who owns it.
unsafe impl GlobalAlloc for MapsLargeBlocks {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match is_mapped(layout.size(), layout) {
            true => map(layout.size()),
            false => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        match is_mapped(layout.size(), layout) {
            true => map(layout.size()),
            false => unsafe { System.alloc_zeroed(layout) },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match is_mapped(layout.size(), layout) {
            true => _ = unsafe { munmap(block.cast(), layout.size()) },
            false => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (is_mapped(layout.size(), layout), is_mapped(size, layout)) {
            (false, false) => unsafe { System.realloc(block, layout, size) },
            (true, true) => {
                unsafe { mremap(block.cast(), layout.size(), size, MremapFlags::MAYMOVE) }
                    .map_or(null_mut(), |moved| moved.cast())
            }
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
