; What a kernel needs beside the rules. `building.py` sends their calls here.

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.exit()
declare i64 @llvm.fshr.i64(i64, i64, i64)
declare i32 @work(ptr, ptr, ptr, i64)

@flag = addrspace(3) global ptr undef  ; the address of `failed`

; Calls `work(record, thread)`, unless the word `failed` is set.
define ptx_kernel void @kernel(i64 %record, i64 %threads, ptr %failed) {
  %result = alloca i64
  %error = alloca ptr
  store ptr %failed, ptr addrspace(3) @flag
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %place = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %width
  %number = add i32 %first, %place
  %thread = zext i32 %number to i64
  %is_needed = icmp ult i64 %thread, %threads
  %failures = load i64, ptr %failed
  %is_well = icmp eq i64 %failures, 0
  %runs = and i1 %is_needed, %is_well
  br i1 %runs, label %run, label %done
run:
  %given = inttoptr i64 %record to ptr
  call i32 @work(ptr %result, ptr %error, ptr %given, i64 %thread)
  br label %done
done:
  ret void
}

; In the place of `raise`: sets `failed`, and ends this thread.
define void @fail() noreturn {
  %failed = load ptr, ptr addrspace(3) @flag
  store i64 1, ptr %failed
  call void @llvm.nvvm.exit()
  unreachable
}

; NVPTX would copy a byte at a time. This writes whole words, even from a source that is not
; aligned alike. It reads eight at once where it can, since each read waits long for memory.
define void @copy(ptr %target, ptr %source, i64 %size, i1 %volatile) {
start:
  %to = ptrtoint ptr %target to i64
  %from = ptrtoint ptr %source to i64
  %minus = sub i64 0, %to
  %before = and i64 %minus, 7
  %is_short = icmp ult i64 %size, %before
  %head = select i1 %is_short, i64 %size, i64 %before
  call void @copy_each(ptr %target, ptr %source, i64 0, i64 %head)
  %next = add i64 %from, %head
  %odd = and i64 %next, 7
  %shift = mul i64 %odd, 8
  %back = sub i64 0, %odd
  %words_at = getelementptr i8, ptr %source, i64 %back
  %is_aligned = icmp eq i64 %odd, 0
  br label %lines
lines:
  %i = phi i64 [%head, %start], [%after_line, %line]
  %after_line = add i64 %i, 64
  %has_line = icmp ule i64 %after_line, %size
  %beyond = select i1 %is_aligned, i64 0, i64 8
  br i1 %has_line, label %line, label %words
line:
  %line_from = getelementptr i8, ptr %words_at, i64 %i
  %line_to = getelementptr i8, ptr %target, i64 %i
  %lows = load <8 x i64>, ptr %line_from, align 8
  %last_at = getelementptr i8, ptr %line_from, i64 56
  %ninth_at = getelementptr i8, ptr %last_at, i64 %beyond
  %ninth = load i64, ptr %ninth_at
  %ninths = insertelement <8 x i64> poison, i64 %ninth, i32 0
  %highs = shufflevector <8 x i64> %lows, <8 x i64> %ninths,
    <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>
  %one_shift = insertelement <8 x i64> poison, i64 %shift, i32 0
  %shifts = shufflevector <8 x i64> %one_shift, <8 x i64> poison, <8 x i32> zeroinitializer
  %eight = call <8 x i64> @llvm.fshr.v8i64(<8 x i64> %highs, <8 x i64> %lows, <8 x i64> %shifts)
  store <8 x i64> %eight, ptr %line_to, align 8
  br label %lines
words:
  %j = phi i64 [%i, %lines], [%after_word, %word]
  %after_word = add i64 %j, 8
  %has_word = icmp ule i64 %after_word, %size
  br i1 %has_word, label %word, label %rest
word:
  %low_at = getelementptr i8, ptr %words_at, i64 %j
  %high_at = getelementptr i8, ptr %low_at, i64 %beyond
  %word_to = getelementptr i8, ptr %target, i64 %j
  %low = load i64, ptr %low_at
  %high = load i64, ptr %high_at
  %joined = call i64 @llvm.fshr.i64(i64 %high, i64 %low, i64 %shift)
  store i64 %joined, ptr %word_to
  br label %words
rest:
  call void @copy_each(ptr %target, ptr %source, i64 %j, i64 %size)
  ret void
}

define void @copy_each(ptr %target, ptr %source, i64 %first, i64 %stop) {
start:
  br label %test
test:
  %i = phi i64 [%first, %start], [%next, %byte]
  %has_byte = icmp ult i64 %i, %stop
  br i1 %has_byte, label %byte, label %done
byte:
  %from = getelementptr i8, ptr %source, i64 %i
  %to = getelementptr i8, ptr %target, i64 %i
  %value = load i8, ptr %from
  store i8 %value, ptr %to
  %next = add i64 %i, 1
  br label %test
done:
  ret void
}

define void @fill(ptr %target, i8 %value, i64 %size, i1 %volatile) {
start:
  %to = ptrtoint ptr %target to i64
  %low = zext i8 %value to i64
  %eight = mul i64 %low, u0x0101010101010101
  br label %test
test:
  %i = phi i64 [0, %start], [%next_word, %word], [%next_byte, %byte]
  %left = sub i64 %size, %i
  %place = getelementptr i8, ptr %target, i64 %i
  %address = add i64 %to, %i
  %odd = and i64 %address, 7
  %is_aligned = icmp eq i64 %odd, 0
  %has_word = icmp uge i64 %left, 8
  %takes_word = and i1 %is_aligned, %has_word
  br i1 %takes_word, label %word, label %rest
word:
  store i64 %eight, ptr %place
  %next_word = add i64 %i, 8
  br label %test
rest:
  %has_byte = icmp ne i64 %left, 0
  br i1 %has_byte, label %byte, label %done
byte:
  store i8 %value, ptr %place
  %next_byte = add i64 %i, 1
  br label %test
done:
  ret void
}

; x86's `pdep`: the low bits of `given` go to the places of the members of `mask`.
define i64 @pdep(i64 %given, i64 %mask) {
start:
  br label %loop
loop:
  %bits = phi i64 [%given, %start], [%later_bits, %loop]
  %places = phi i64 [%mask, %start], [%later_places, %loop]
  %before = phi i64 [0, %start], [%after, %loop]
  %less = sub i64 %places, 1
  %later_places = and i64 %places, %less
  %place = xor i64 %places, %later_places
  %is_set = trunc i64 %bits to i1
  %added = select i1 %is_set, i64 %place, i64 0
  %after = or i64 %before, %added
  %later_bits = lshr i64 %bits, 1
  %goes_on = icmp ne i64 %later_bits, 0
  br i1 %goes_on, label %loop, label %done
done:
  ret i64 %after
}

; x86's `pext`: the bits of `given` at the members of `mask` go to the lowest places.
define i64 @pext(i64 %given, i64 %mask) {
start:
  br label %loop
loop:
  %places = phi i64 [%mask, %start], [%later_places, %loop]
  %bit = phi i64 [1, %start], [%later_bit, %loop]
  %before = phi i64 [0, %start], [%after, %loop]
  %less = sub i64 %places, 1
  %later_places = and i64 %places, %less
  %place = xor i64 %places, %later_places
  %found = and i64 %given, %place
  %is_set = icmp ne i64 %found, 0
  %added = select i1 %is_set, i64 %bit, i64 0
  %after = or i64 %before, %added
  %later_bit = shl i64 %bit, 1
  %goes_on = icmp ne i64 %later_places, 0
  br i1 %goes_on, label %loop, label %done
done:
  ret i64 %after
}

define void @prefetch(ptr %address, i32 %mode, i32 %level, i32 %kind) {
  ret void
}

; The clock stands at its last tick, so `check_interrupt` never asks Python, and is optimised away.
define i64 @_PyTime_GetMonotonicClock() {
  ret i64 0
}

define i32 @PyTime_MonotonicRaw(ptr %now) {
  store i64 0, ptr %now
  ret i32 0
}

define ptr @PyThread_tss_get(ptr %key) {
  ret ptr null
}
