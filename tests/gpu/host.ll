; What lets a kernel's IR run on the CPU as it would on a GPU. `stand_in.py` puts in the calls.

@block = global i32 0
@width = global i32 0
@place = global i32 0
@arena = global i64 0
@stack = global i64 0
@misaligned = global i64 0
@foreign = global i64 0
@constant = constant i64 1
@way_out = global [64 x i64] zeroinitializer

declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)

define i32 @read.ctaid.x() { %x = load i32, ptr @block  ret i32 %x }
define i32 @read.ntid.x() { %x = load i32, ptr @width  ret i32 %x }
define i32 @read.tid.x() { %x = load i32, ptr @place  ret i32 %x }
define void @host.bar.warp.sync(i32 %threads) { ret void }
define void @host.exit() { call void @longjmp(ptr @way_out, i32 1)  unreachable }

define void @thread(i64 %record, i64 %threads, ptr %failed) {
  %top = alloca i64
  store ptr %top, ptr @stack
  %jumped = call i32 @_setjmp(ptr @way_out)
  %has_exited = icmp ne i32 %jumped, 0
  br i1 %has_exited, label %done, label %run
run:
  call void @kernel(i64 %record, i64 %threads, ptr %failed)
  br label %done
done:
  ret void
}

; Before each load and store. A GPU reaches its arena of 2^30 bytes, its stack and its constants.
define void @check(ptr %pointer, i64 %alignment) {
  %address = ptrtoint ptr %pointer to i64
  %mask = sub i64 %alignment, 1
  %odd = and i64 %address, %mask
  %before = load i64, ptr @misaligned
  %after = or i64 %before, %odd
  store i64 %after, ptr @misaligned
  %arena = load i64, ptr @arena
  %into_arena = sub i64 %address, %arena
  %in_arena = icmp ult i64 %into_arena, u0x40000000
  %top = load i64, ptr @stack
  %depth = sub i64 %top, %address
  %on_stack = icmp ult i64 %depth, u0x100000
  %distance = sub i64 %address, ptrtoint (ptr @constant to i64)
  %shifted = add i64 %distance, u0x40000
  %is_constant = icmp ult i64 %shifted, u0x80000
  %is_data = or i1 %in_arena, %on_stack
  %is_own = or i1 %is_data, %is_constant
  %earlier = load i64, ptr @foreign
  %later = select i1 %is_own, i64 %earlier, i64 %address
  store i64 %later, ptr @foreign
  ret void
}

; In a shift by 64 or more, a GPU shifts all bits out. A CPU takes the count modulo 64.
define i64 @shl(i64 %word, i64 %count) {
  %shifted = shl i64 %word, %count
  %fits = icmp ult i64 %count, 64
  %result = select i1 %fits, i64 %shifted, i64 0
  ret i64 %result
}

define i64 @lshr(i64 %word, i64 %count) {
  %shifted = lshr i64 %word, %count
  %fits = icmp ult i64 %count, 64
  %result = select i1 %fits, i64 %shifted, i64 0
  ret i64 %result
}

define i64 @ashr(i64 %word, i64 %count) {
  %fits = icmp ult i64 %count, 64
  %clamped = select i1 %fits, i64 %count, i64 63
  %result = ashr i64 %word, %clamped
  ret i64 %result
}
