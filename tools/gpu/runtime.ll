; What a kernel needs beside the rules. `build.py` sends their calls here.

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @work(ptr, ptr, ptr, i64)

; Calls `work(record, thread)`. If that raises, it sets `failed`.
define ptx_kernel void @kernel(i64 %record, i64 %threads, i64 %failed) {
  %result = alloca i64
  %error = alloca ptr
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %place = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %width
  %number = add i32 %first, %place
  %thread = zext i32 %number to i64
  %is_needed = icmp ult i64 %thread, %threads
  br i1 %is_needed, label %run, label %done
run:
  %given = inttoptr i64 %record to ptr
  %status = call i32 @work(ptr %result, ptr %error, ptr %given, i64 %thread)
  switch i32 %status, label %raised [i32 0, label %done  i32 -2, label %done]  ; -2 is None
raised:
  %flag = inttoptr i64 %failed to ptr
  store i64 1, ptr %flag
  br label %done
done:
  ret void
}

; NVPTX would copy and fill a byte at a time. These go by words while they are at a word's start.
define void @copy(ptr %target, ptr %source, i64 %size, i1 %volatile) {
start:
  %to = ptrtoint ptr %target to i64
  %from = ptrtoint ptr %source to i64
  %either = or i64 %to, %from
  %odd = and i64 %either, 7
  %is_aligned = icmp eq i64 %odd, 0
  %whole = and i64 %size, -8
  %stop = select i1 %is_aligned, i64 %whole, i64 0
  br label %words
words:
  %i = phi i64 [0, %start], [%next_word, %word]
  %has_word = icmp ult i64 %i, %stop
  br i1 %has_word, label %word, label %bytes
word:
  %word_from = getelementptr i8, ptr %source, i64 %i
  %word_to = getelementptr i8, ptr %target, i64 %i
  %eight = load i64, ptr %word_from
  store i64 %eight, ptr %word_to
  %next_word = add i64 %i, 8
  br label %words
bytes:
  %j = phi i64 [%stop, %words], [%next_byte, %byte]
  %has_byte = icmp ult i64 %j, %size
  br i1 %has_byte, label %byte, label %done
byte:
  %byte_from = getelementptr i8, ptr %source, i64 %j
  %byte_to = getelementptr i8, ptr %target, i64 %j
  %one = load i8, ptr %byte_from
  store i8 %one, ptr %byte_to
  %next_byte = add i64 %j, 1
  br label %bytes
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
define i64 @deposit(i64 %given, i64 %mask) {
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
define i64 @extract(i64 %given, i64 %mask) {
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
