ctypedef int* Ints
ctypedef long long* Words
ctypedef double* Reals
ctypedef void** Pointers
ctypedef void* Pointer
ctypedef void** Pools[32]

cdef void* released(void** block) noexcept


cdef class Memory:
    cdef list blocks
    cdef void* latest

    cdef int* fresh(self, Py_ssize_t size, bint is_zeroed) except NULL
    cdef int* enlarged(self, int* old, Py_ssize_t used, Py_ssize_t size) except NULL
    cdef int* held(self, object block) except? NULL
    cdef int* ints(self, Py_ssize_t size) except NULL
    cdef int* scratch(self, Py_ssize_t size) except NULL
    cdef double* reals(self, Py_ssize_t size) except NULL
    cdef long long* words(self, Py_ssize_t size) except NULL
    cdef object copied(self, int* values, Py_ssize_t size)
    cdef int* grown(self, object block, Py_ssize_t size) except? NULL
