# For both setup.sh and run_autograder, which must find the same jail and the same font cache.
python=$root/python/bin/python
export PYTHONPATH=$root/source/engine PCALAB_COURSE=$root/source/course XDG_CACHE_HOME=$root/cache PYTHONUTF8=1
# The libraries would start a thread for each of the host's cores, and the container has half of one.
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MALLOC_ARENA_MAX=1
