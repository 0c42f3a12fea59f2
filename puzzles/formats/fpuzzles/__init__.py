"""The f-puzzles form of variant Sudoku, which SudokuPad's long links carry too."""
