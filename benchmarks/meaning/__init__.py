"""Whether a close match can reverse the source: python -m benchmarks.meaning"""
